// Picks the screen for this moment of the game.

/** @import { ChipGame } from "../shared/chip-protocol.d.ts" */
/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { calling } from "./calling.js";
import { chipMoment } from "./chip-turn.js";
import { disputing } from "./dispute.js";
import { theEnd } from "./ending.js";
import { rolling } from "./rolling.js";
import { cardFace, challengeButton, isSongs, lastRuling, note } from "./screen.js";
import { naming, singing } from "./singing.js";

/** @param {Table<AnyGame>} table @returns {Screen} */
export function moment(table) {
  if (table.game.is_paused) {
    const how = note("To play on, say “Judge, resume”, or use the table screen.");
    return { key: "paused", title: "Paused", above: [icon("pause")], body: [how] };
  }
  return isSongs(table) ? songMoment(table) : chipMoment(/** @type {Table<ChipGame>} */ (table));
}

/** @param {Table} table @returns {Screen} */
function songMoment(table) {
  const { game } = table;
  if (game.dispute) return disputing(table, game.dispute);
  if (game.roll) return rolling(table, game.roll);
  switch (game.phase) {
    case "calling":
      return calling(table);
    case "singing":
      return singing(table);
    case "naming":
      return naming(table);
    case "voting":
      return cardVote(table);
    case "picking":
      return tieForThird(table);
    default:
      return game.is_practice ? afterPractice(table) : theEnd(table);
  }
}

/** @param {Table} table @returns {Screen} */
function cardVote(table) {
  const { game, me, send } = table;
  const isYours = game.card?.side === me.name;
  return {
    key: "card",
    title: isYours ? "Your card!" : ["A card for ", h("bdi", game.card?.side)],
    isYours,
    body: [cardFace(table), note(game.next_step)],
    actions: [challengeButton(table), isYours && button("Pass", () => send({ type: "pass" }))],
  };
}

/** @param {Table} table @returns {Screen} */
function tieForThird(table) {
  const { game, me } = table;
  const isYours = game.tied.includes(me.name);
  return {
    key: "tie",
    title: isYours ? "Rock, paper, scissors!" : "A tie for third place",
    isYours,
    above: game.sides.filter((side) => game.tied.includes(side.name)).map((side) => pawn(side.pawn)),
    body: [
      note("The tied sides play, and the winner calls the Challenge. Say “Judge” and the winner's name."),
    ],
    actions: [challengeButton(table)],
  };
}

/** @param {Table} table @returns {Screen} */
function afterPractice(table) {
  return { key: "practised", title: table.game.next_step, body: [lastRuling(table)] };
}
