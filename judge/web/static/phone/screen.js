// The frame of every moment of the game, and the parts that several moments share.

/** @import { Children } from "../shared/dom.js" */
/** @import { Game, GameEvent, Send, Side, Suggestion } from "../shared/protocol.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { ruling } from "../shared/ruling.js";

/**
 * The game, as seen from one seat.
 * @typedef {object} Table
 * @property {Game} game
 * @property {Side} me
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

/** @param {Table} table @param {number} [shown] The attempt on the screen. Otherwise the judge picks. */
export function challengeButton({ game, send }, shown) {
  const challenge = () => send({ type: "challenge", number: shown });
  return game.can_be_challenged && button([icon("flag"), "Challenge the ruling"], challenge);
}

/** @param {Table} table */
export function cardFace({ game }) {
  return game.card && h("div.card", h("h2", game.card.title), h("p", game.card.text));
}
