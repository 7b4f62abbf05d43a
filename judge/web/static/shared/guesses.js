// What has been heard in a turn of the chip game.

/** @import { ChipGame, Heard, Turn } from "./chip-protocol.d.ts" */
/** @import { GameEvent } from "./protocol.d.ts" */
import { someOf } from "./chips.js";
import { icon } from "./controls.js";
import { h } from "./dom.js";

const MOST_TICKS = 8;
const MOST_GUESSES = 6;
// These have a place of their own.
const SHOWN_ELSEWHERE = new Set(["turn", "spin", "rolled", "challenge", "chips_won", "game_over"]);

/**
 * The words that a question is about, if they may be shown.
 * @param {Turn} turn @param {NonNullable<ChipGame["question"]>} question
 */
export function inQuestion({ heard }, { attempt }) {
  const words = heard.find((each) => each.id === attempt)?.words;
  return words && h("p.some.in-question", "I heard “", h("bdi", words), "”");
}

/** A Big Question's right answers, or the seven words. @param {ChipGame} game @param {Turn} turn */
export function tally({ phase }, turn) {
  if (turn.question) return ticks(turn);
  return turn.most_words !== null && phase === "spin" && wordCount(turn, turn.most_words);
}

/** @param {Turn} turn */
function ticks({ ticks, needed, taken }) {
  const done = ticks
    .slice(-MOST_TICKS)
    .map((text) => h("li.done", { key: text }, icon("yes"), h("bdi", text)));
  const count = Math.min(needed - ticks.length, MOST_TICKS - done.length);
  const open = Array.from({ length: count }, (_, more) =>
    h("li", { "aria-hidden": true }, ticks.length + more + 1),
  );
  return h(
    "section.tally",
    { "aria-label": "Right answers" },
    h("p", h("b", `${ticks.length} of ${needed}`)),
    h("ol.ticks", done, open),
    someOf("Taken: ", taken),
  );
}

/** @param {Turn} turn @param {number} most */
function wordCount({ words_used, heard }, most) {
  const pips = Array.from({ length: most }, (_, place) =>
    h("li", { class: place < words_used && "done" }, place + 1),
  );
  const guessed = new Set(heard.filter((each) => each.kind === "guess").map((each) => each.words));
  const clues = heard.filter((each) => each.mark === "fair" && each.words && !guessed.has(each.words));
  return h(
    "section.tally",
    { "aria-label": "Words used" },
    h("p", h("b", `${words_used} of ${most} words`)),
    h("ol.pips", { "aria-hidden": true }, pips),
    clues.length > 0 && h("p.some", "“", h("bdi", clues.map((each) => each.words).join(" … ")), "”"),
  );
}

/** The misses of the team whose clock runs, the latest first. @param {ChipGame} game @param {Turn} turn */
export function guesses({ phase }, { heard, team, rival }) {
  const side = phase === "steal" ? rival : team;
  const misses = heard
    .filter((each) => each.side === side && each.words && ["wrong", "said_before"].includes(each.mark))
    .slice(-MOST_GUESSES)
    .reverse();
  /** @param {Heard} each */
  const row = ({ id, words, mark }) =>
    h("li", { key: id }, icon("no"), h("bdi", words), mark === "said_before" && h("small", "again"));
  return h("ul.guesses", { "aria-label": "Guesses" }, misses.map(row));
}

/** What the judge has just said, and nothing else shows. @param {ChipGame} game @param {GameEvent[]} events */
export function chipNews({ phase, turn, last, question }, events) {
  const steal = `${turn?.rival} can steal`; // the heading says that
  /** Only the steal needs a reason. @param {GameEvent} event */
  const isShown = ({ type, text }) =>
    SHOWN_ELSEWHERE.has(type) ||
    (type === "ruling" && (phase !== "steal" || text === question?.text)) ||
    (last && text.includes(`“${last.prompt}”`));
  return events
    .filter((each) => each.is_latest && !isShown(each))
    .map(({ text }) => (text.slice(0, -1).endsWith(steal) ? text.slice(0, -1 - steal.length) : text))
    .join(" ")
    .trim();
}
