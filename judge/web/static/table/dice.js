// Dice, as they fall.

/** @import { Game, GameEvent } from "../shared/protocol.d.ts" */
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";

// The cells of a three-by-three grid that each face fills.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const pips = (PIPS[face] ?? []).map((cell) =>
    h("circle", { cx: 26 + 24 * (cell % 3), cy: 26 + 24 * Math.floor(cell / 3), r: 9 }),
  );
  return h(
    "svg.die",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    h("rect", { width: 100, height: 100, rx: 20 }),
    pips,
  );
}

/** Each side's last roll. The opening roll has many. @param {Game} game @param {GameEvent[]} events */
export function rolls(game, events) {
  const last = new Map(events.filter((event) => event.dice.length).map((event) => [event.side, event]));
  const thrown = [...last.values()].map(({ number, side, dice, text }) => {
    const piece = game.sides.find((each) => each.name === side)?.pawn;
    const label = last.size > 1 ? { role: "img", "aria-label": text } : {};
    return h("span.roll", { key: number, ...label }, piece !== undefined && pawn(piece), dice.map(die));
  });
  return last.size > 0 && h("div.rolls", { "data-many": last.size > 1 }, thrown);
}
