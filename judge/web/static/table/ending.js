// The winner, and what the game has to show for itself.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { PAWNS, pawn } from "../shared/pawns.js";
import { challengeButton } from "./actions.js";

const CONFETTI = 36;

/** @param {Playing<AnyGame>} context @param {Children} keepsake */
export function ending(context, keepsake) {
  const { game, send } = context;
  const winners = game.sides.filter((side) => game.winners.includes(side.name));
  const title =
    winners.length > 2
      ? `${winners.length} sides share the win!`
      : `${game.winners.join(" and ")} ${winners.length > 1 || game.kind === "chips" ? "win" : "wins"}!`;
  return h(
    "div.scene.ending",
    confetti(),
    h(
      "div.winner",
      winners.map((side) => pawn(side.pawn)),
      h("h2", { "data-long": title.length > 20 }, title),
    ),
    keepsake,
    h(
      "div.row",
      button([icon("play"), "Play again"], () => send({ type: "again" }), { class: "big main" }),
      button("Change players", () => send({ type: "set_up" })),
      challengeButton(context),
    ),
  );
}

function confetti() {
  const scraps = Array.from({ length: CONFETTI }, (_, number) => {
    const style = {
      left: `${(number * 61) % 100}%`,
      background: PAWNS[number % PAWNS.length]?.colour,
      "animation-delay": `${((number * 37) % 20) / 10}s`,
    };
    return h("i", { style });
  });
  return h("div.confetti", { "aria-hidden": true }, scraps);
}
