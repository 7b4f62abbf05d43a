// A clock is running: the race, the proof or a card. Then the judge asks who sang.

/** @import { Attempt } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { ring } from "../shared/clock.js";
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { ruling } from "../shared/ruling.js";
import { hintFor, wordPicker } from "./calling.js";
import { redraw } from "./redraw.js";
import { cardFace, challengeButton, howToAnswer, lastRuling, note } from "./screen.js";

const HOW_TO_RACE = "Five words of a song, with this word in them.";
const HOW_TO_PROVE = "Once the clock runs, sing five words with this word in them.";

let correcting = ""; // the turn and the word, so that it ends by itself

/** @param {Table} table @returns {Screen} */
export function singing(table) {
  const { game, me, send, turn } = table;
  const { attempt, clock } = game;
  if (attempt?.is_in_question) return question(table, attempt);
  const mayCorrect = game.contest === "race" && me.is_tunesmith;
  if (mayCorrect && correcting === `${turn} ${game.word}`) return correction(table);
  correcting = "";
  const singers = game.sides.filter((side) => side.may_sing);
  const mayPass = game.contest !== "race" && me.may_sing && singers.length === 1 && clock;
  const hint = me.is_tunesmith && game.contest === "proof" && hintFor(table);
  // The round's last attempt may belong to an earlier clock.
  const miss = attempt && !attempt.stands && (!clock || clock.ends_s === attempt.buzzer_s) ? attempt : null;
  return {
    key: `${game.contest} ${game.word}`,
    title: cue(table),
    isYours: me.may_sing,
    body: [
      cardFace(table),
      h(
        "div.race",
        { class: (miss || game.card) && "tight" },
        game.word && bigWord(game.word),
        clock ? ring(clock) : note("Time! The judge is still listening."),
      ),
      hint && h("p.hint", h("small", "Your hint"), " ", h("bdi", hint)),
      !me.may_sing && me.sitting_out && note("You sit out until your next turn to call."),
      miss
        ? ruling(miss)
        : me.may_sing && !game.card && note(game.contest === "proof" ? HOW_TO_PROVE : HOW_TO_RACE),
    ],
    actions: [
      challengeButton(table, miss?.id),
      mayCorrect && button("Wrong word?", () => correct(`${turn} ${game.word}`)),
      mayPass && button("Pass", () => send({ type: "pass" })),
    ],
  };
}

/** @param {Table} table @returns {Screen} */
export function naming(table) {
  const claim = claimButton(table);
  return {
    key: "who sang",
    title: "Who sang?",
    isYours: !!claim,
    body: [
      lastRuling(table),
      claim ? memberButtons(table) : note("The singer taps, or says “Judge” and their name."),
    ],
    actions: [challengeButton(table, table.game.attempt?.id), claim],
  };
}

/** @param {Table} table */
function cue({ game, me }) {
  if (me.may_sing) return game.contest === "proof" ? "Prove it!" : "Sing!";
  const [first, ...others] = game.sides.filter((side) => side.may_sing);
  if (!first || others.length)
    return game.contest === "race" && me.is_tunesmith ? "Can they sing it?" : "Listen!";
  return [h("bdi", first.name), game.contest === "proof" ? " must prove it" : " must sing"];
}

/** @param {string} text */
function bigWord(text) {
  return h("p.trigger", { dir: "auto", style: { "--letters": [...text].length } }, text);
}

/** @param {Table} table @param {Attempt} attempt @returns {Screen} */
function question(table, attempt) {
  const claim = claimButton(table);
  return {
    key: `question ${attempt.id}`,
    title: "Does it count?",
    isYours: !!claim,
    body: [ruling(attempt), howToAnswer(table.game, attempt.stands ? "it counts" : "it does not")],
    actions: [challengeButton(table, attempt.id), claim],
  };
}

/** A member's name, unlike the team's, teaches the judge a voice. @param {Table} table */
function memberButtons({ me, send }) {
  const claim = (/** @type {string} */ text) => button(h("bdi", text), () => send({ type: "name", text }));
  return me.members.length > 1 && h("div.row", me.members.map(claim));
}

/** @param {Table} table */
function claimButton({ game, me, send }) {
  const isOpen =
    me.may_sing && (game.phase === "naming" || game.attempt?.side === null || game.attempt?.is_by_voice);
  return (
    isOpen &&
    button([icon("microphone"), "That was me"], () => send({ type: "claim" }), { class: "claim main" })
  );
}

/** @param {Table} table @returns {Screen} */
function correction(table) {
  return {
    key: "correct",
    title: "Call the right word",
    isYours: true,
    above: [table.game.clock && ring(table.game.clock)],
    body: [wordPicker(table)],
    actions: [button(`Keep “${table.game.word}”`, () => correct(""))],
  };
}

/** @param {string} call */
function correct(call) {
  correcting = call;
  redraw();
}
