// The Tunesmith calls a word, and the others wait for it.

/** @import { Suggestion } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { ring } from "../shared/clock.js";
import { button, lineForm } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { forgetIdeas, ideas, suggestButton } from "./ideas.js";
import { challengeButton, lastRuling, news, note, wordAndHint } from "./screen.js";
import { add, find, freshWords, LONGEST_WORD, spend, words } from "./words.js";

const AIMS = {
  round: "Your turn! Call a word",
  challenge: "Stump the Leader! Call a word",
  sudden_death: "Call a word for the Leaders",
};

let lastCalled = "";

/** @param {Table} table @returns {Screen} */
export function calling(table) {
  return table.me.is_tunesmith ? yourCall(table) : theirCall(table);
}

/** @param {Table} table @returns {Screen} */
function yourCall(table) {
  const { game, me, send } = table;
  const card = game.stage === "round" && me.cards[0];
  return {
    key: "call",
    title: AIMS[game.stage],
    isYours: true,
    above: [game.clock && ring(game.clock)],
    body: [
      card && button(`First play ${card}`, () => send({ type: "play_card" }), { class: "kept" }),
      wordPicker(table),
      news(table),
      lastRuling(table),
    ],
    actions: [challengeButton(table, game.attempt?.id)],
  };
}

/** @param {Table} table @returns {Screen} */
function theirCall(table) {
  const { game, send } = table;
  const tunesmith = game.sides.find((side) => side.is_tunesmith);
  return {
    key: "await the word",
    title: [h("bdi", tunesmith?.name), " is picking a word"],
    above: [tunesmith && pawn(tunesmith.pawn), game.clock && ring(game.clock)],
    body: [outlook(table), lastRuling(table), news(table)],
    actions: [
      challengeButton(table, game.attempt?.id),
      !game.clock && button("Too slow? Count to ten", () => send({ type: "countdown" })),
    ],
  };
}

/** @param {Table} table */
function outlook({ game, me }) {
  if (game.stage === "round") return game.next_tunesmith === me.name && note("You call the next one.");
  if (me.position === game.finish) return note("Get ready: sing this one, and you win.");
  return note(`Only the ${game.stage === "challenge" ? "Leader" : "Leaders"} may sing this one.`);
}

/** @param {Table} table */
export function wordPicker(table) {
  const choices = [...freshWords(), ...ideas()];
  /** @param {Suggestion} entry */
  const choice = (entry) =>
    h(
      "li",
      { key: entry.word },
      button([h("span.unseen", "Call "), wordAndHint(entry)], () => call(table, entry), {
        class: "word main",
      }),
    );
  return h(
    "div.stack",
    choices.length > 0 && h("ul.words", choices.map(choice)),
    suggestButton(table.send, choices.length ? "" : "big main"),
    lineForm("Type a word", "Call it", (word) => call(table, { word, hint: "" }), {
      maxlength: LONGEST_WORD,
      autocapitalize: "none",
      enterkeyhint: "send",
    }),
    h("p.quiet", "Or say “The trigger word is …”"),
  );
}

/** @param {Table} table @param {Suggestion} entry */
async function call({ game, turn, send }, entry) {
  if (entry.hint) add(entry); // a suggestion's hint must last until the proof, even if the reply is lost
  const reply = await send({ type: "call", text: entry.word });
  if (reply.ok) {
    forgetIdeas();
    if (!game.is_practice) spend(entry.word, turn);
  }
  return reply;
}

/** A word is spent when it is said aloud, too. @param {Table} table */
export function noteSpokenWord({ game, me, turn }) {
  const called = `${turn} ${game.word}`;
  if (!me.is_tunesmith || game.contest !== "race" || game.dispute || called === lastCalled) return;
  lastCalled = called;
  if (find(game.word) && !game.is_practice) spend(game.word, turn);
}

/** A rude word comes back masked, and is known by its turn. @param {Table} table */
export function hintFor({ game, turn }) {
  const masked = game.word.includes("*") ? words().find((each) => each.used === turn) : undefined;
  return (find(game.word) ?? masked)?.hint;
}
