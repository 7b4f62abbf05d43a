// The frame of every moment of the game, and the parts that several moments share.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame, Game, GameEvent, Send, Suggestion } from "../shared/protocol.d.ts" */
import { secondsUntil } from "../shared/clock.js";
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { ruling } from "../shared/ruling.js";

/**
 * The game, as seen from one seat.
 * @template {AnyGame} [G=Game]
 * @typedef {object} Table
 * @property {G} game
 * @property {G["sides"][number]} me
 * @property {string | null} member
 * @property {boolean} givesClues
 * @property {string} seen
 * @property {string} turn Names this round of this game.
 * @property {GameEvent[]} events
 * @property {Send} send
 */

/**
 * @typedef {object} Screen
 * @property {string} key Changes when there is something else to do.
 * @property {Children} title
 * @property {boolean} [isYours] Whether the table is waiting for this phone's side.
 * @property {Children} [above]
 * @property {Children[]} [body]
 * @property {Children[]} [actions] They stay under the thumb.
 */

const SHOWN_ELSEWHERE = new Set(["ruling", "turn", "trigger"]);

/** @param {Table<AnyGame>} table @returns {table is Table} */
export function isSongs(table) {
  return table.game.kind === "songs";
}

/** @param {Screen} screen */
export function framed({ title, isYours, above, body = [], actions = [] }) {
  return [
    h(
      "div.body",
      h("div.above", above),
      h("h1", { tabindex: -1, class: isYours && "yours" }, title),
      ...body,
    ),
    actions.flat().some(Boolean) && h("div.actions", ...actions),
  ];
}

/** @param {Children} text */
export function note(text) {
  return h("p.note", text);
}

/** @param {AnyGame} game @param {string} outcome of the question, if nobody answers */
export function howToAnswer({ answer_by_s }, outcome) {
  return [
    note("Say “Judge, yes” or “Judge, no”."),
    answer_by_s !== null && note(["Otherwise, in ", secondsUntil(answer_by_s), ` s, ${outcome}.`]),
  ];
}

/** @param {Suggestion} entry */
export function wordAndHint({ word, hint }) {
  return h("span.wording", h("b", { dir: "auto" }, word), " ", hint && h("small", { dir: "auto" }, hint));
}

/** What the judge has just said. @param {Table} table */
export function news({ events }) {
  const said = events.filter((each) => each.is_latest && !SHOWN_ELSEWHERE.has(each.type));
  return said.length > 0 && h("p.news", said.map((each) => each.text).join(" "));
}

/** @param {Table} table */
export function lastRuling({ game }) {
  return game.attempt && ruling(game.attempt);
}

/** @param {Table<AnyGame>} table @param {number} [shown] The attempt on the screen. Otherwise the judge picks. */
export function challengeButton({ game, send }, shown) {
  const challenge = () => send({ type: "challenge", number: shown });
  return game.can_be_challenged && button([icon("flag"), "Challenge the ruling"], challenge);
}

/** @param {Table} table */
export function cardFace({ game }) {
  return game.card && h("div.card", h("h2", game.card.title), h("p", game.card.text));
}
