// Every side, always in view, in the order in which they sit.

/** @import { Game, Side } from "../shared/protocol.d.ts" */
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";

export const LONG_NAME = 14; // letters; longer names are set smaller
const FEW_SIDES = 6;

/** @param {Game} game */
export function sides(game) {
  const rows = game.sides.map((side, seat) => {
    const notes = [
      role(game, side),
      !/\p{Script=Latin}/u.test(side.name) && `Player ${seat + 1}`, // what to call it aloud

      side.sitting_out && "Sits out",
      ...side.cards.map((card) => `Holds ${card}`),
    ];
    const note = notes.filter(Boolean).join(" · ");
    return h(
      "li",
      { class: side.is_tunesmith && game.phase !== "over" && "tunesmith" },
      pawn(side.pawn),
      h(
        "span.who",
        h("bdi", { title: side.name }, side.name),
        h("small", { title: note }, note || side.members.join(", ")),
      ),
      h("b", h("span.unseen", "on space "), side.position),
    );
  });
  const longest = Math.max(...game.sides.map((side) => side.name.length));
  return h(
    "ol.sides",
    { "aria-label": "Sides", "data-many": rows.length > FEW_SIDES, "data-long": longest > LONG_NAME },
    rows,
  );
}

/** @param {Game} game @param {Side} side */
function role(game, side) {
  if (game.phase === "over") return game.winners.includes(side.name) && "Winner";
  if (side.is_tunesmith) return game.stage === "challenge" ? "Challenger" : "Tunesmith";
  if (side.position === game.finish) return "Leader";
  return side.name === game.next_tunesmith && "Next";
}
