// Every side, always in view, in the order in which they sit.

/** @import { Game, Player, Side } from "../shared/protocol.d.ts" */
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";

const LONG_NAME = 14; // letters; longer names are set smaller
const FEW_SIDES = 6;

/** @param {{ sides: Player[] }} game */
export function hasLongNames({ sides }) {
  return sides.some((side) => side.name.length > LONG_NAME);
}

/**
 * @template {Player} P
 * @param {{ sides: P[] }} game @param {string} unit what a screen reader says before the score
 * @param {(side: P, seat: number) => { note: string, score: number, isUp: boolean }} standing
 */
export function sideList(game, unit, standing) {
  const rows = game.sides.map((side, seat) => {
    const { note, score, isUp } = standing(side, seat);
    return h(
      "li",
      { class: isUp && "up" },
      pawn(side.pawn),
      h(
        "span.who",
        h("bdi", { title: side.name }, side.name),
        h("small", { title: note }, note || side.members.join(", ")),
      ),
      h("b", h("span.unseen", unit), score),
    );
  });
  const crowding = { "data-many": rows.length > FEW_SIDES, "data-long": hasLongNames(game) };
  return h("ol.sides", { "aria-label": "Sides", ...crowding }, rows);
}

/** The song game's. @param {Game} game */
export function sides(game) {
  return sideList(game, "on space ", (side, seat) => {
    const notes = [
      role(game, side),
      !/\p{Script=Latin}/u.test(side.name) && `Player ${seat + 1}`, // what to call it aloud
      side.sitting_out && "Sits out",
      ...side.cards.map((card) => `Holds ${card}`),
    ];
    const isUp = side.is_tunesmith && game.phase !== "over";
    return { note: notes.filter(Boolean).join(" · "), score: side.position, isUp };
  });
}

/** @param {Game} game @param {Side} side */
function role(game, side) {
  if (game.phase === "over") return game.winners.includes(side.name) && "Winner";
  if (side.is_tunesmith) return game.stage === "challenge" ? "Challenger" : "Tunesmith";
  if (side.position === game.finish) return "Leader";
  return side.name === game.next_tunesmith && "Next";
}
