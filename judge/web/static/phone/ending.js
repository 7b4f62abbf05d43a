// Who won.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { standings } from "./scores.js";
import { challengeButton, note } from "./screen.js";

/** @param {Table<AnyGame>} table @param {Children} [last] how it ended @returns {Screen} */
export function theEnd(table, last) {
  const { game, me } = table;
  const winners = game.sides.filter((side) => game.winners.includes(side.name));
  const isYours = game.winners.includes(me.name);
  const [first, ...others] = winners;
  const theirs = others.length ? "They share the win!" : [h("bdi", first?.name), " won!"];
  return {
    key: "over",
    title: isYours ? (others.length ? "You share the win!" : "You won!") : theirs,
    isYours,
    above: winners.map((side) => pawn(side.pawn)),
    body: [standings(table), last, note("Keep this page open to play again.")],
    actions: [challengeButton(table)],
  };
}
