// The middle of the screen, where the game happens.

/** @import { Child } from "../shared/dom.js" */
/** @import { AnyGame, Game, Pulse } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { ring } from "../shared/clock.js";
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";
import { ruling } from "../shared/ruling.js";
import { actions } from "./actions.js";
import { question } from "./questions.js";
import { hasLongNames } from "./sides.js";
import { card, story } from "./story.js";

const CAPTION_WORDS = 9;

/** @template {AnyGame} G @param {Playing<G>} context @param {(context: Playing<G>) => Child} unpaused */
export function stageOf(context, unpaused) {
  const scene = context.game.is_paused ? paused : unpaused;
  // It can be focused because it scrolls when there is too much to show.
  return h("section.stage", { key: scene.name, "aria-label": "The stage", tabindex: 0 }, scene(context));
}

/** The words as they are sung. It leaves the rest of the page alone. @param {Pulse} pulse */
export function showWords({ words = "" }) {
  const line = document.querySelector(".stage .caption");
  const latest = words.split(" ").slice(-CAPTION_WORDS).join(" ");
  if (line && line.textContent !== latest) line.textContent = latest;
}

/** @param {Playing<AnyGame>} context */
function paused({ send }) {
  const resume = button([icon("play"), "Play on"], () => send({ type: "resume" }), { class: "big main" });
  return h("div.scene", h("h2.huge", "Paused"), h("div.row", resume));
}

/** @param {Playing} context */
export function play(context) {
  const { game, state } = context;
  const asked = question(context);
  const feature = card(game, state.events) || finale(game);
  // A card or a finale has the stage to itself, unless the ruling is news too.
  const isNews = state.events.some((event) => event.is_latest && event.type === "ruling");
  const isOpen = game.phase === "naming" || game.attempt?.is_in_question;
  const attempt = (!feature && game.phase !== "picking") || isNews || isOpen ? game.attempt : null;
  const news = story(game, state.events);
  const crowding = {
    "data-busy": Boolean(attempt || feature || news),
    "data-asking": Boolean(asked),
    "data-long": hasLongNames(game),
  };
  return h(
    "div.scene",
    crowding,
    !isOpen && feature,
    game.phase === "singing" && [theWord(game), h("p.caption", { key: "caption", "aria-hidden": true })],
    attempt && ruling(attempt),
    news,
    asked,
    game.phase === "calling" && theTurn(game),
    actions(context, attempt),
  );
}

/** @param {Game} game */
function finale({ stage, sides, finish, phase }) {
  if (stage === "round" || phase !== "calling") return null;
  const leaders = sides.filter((side) => side.position === finish).map((side) => named(sides, side.name));
  const [title, stakes] =
    stage === "challenge"
      ? ["The Challenge", "sings alone. One song wins the game."]
      : ["Sudden Death", "The first to sing wins the game."];
  return h("section.finale", { key: stage }, h("h2", title), h("p.row", leaders, h("span", stakes)));
}

/** @param {Game} game */
function theWord({ word, clock, contest }) {
  const title = { race: "Sing a song with", proof: "Prove it, with", card: "" }[contest ?? "race"];
  const style = { "--letters": widthInLetters(word) };
  return h(
    "div.race",
    clock && ring(clock),
    word && h("div.called", title && h("p", title), h("h2.word", { key: word, style }, word)),
  );
}

/** Close enough to set the word as large as will fit on a line. @param {string} word */
function widthInLetters(word) {
  const widths = [...word].map((letter) =>
    /[fijlrt' ]/.test(letter) ? 0.7 : /[a-ln-vx-z]/.test(letter) ? 1 : 1.6,
  );
  return widths.reduce((sum, width) => sum + width, 0.1);
}

/** @param {Game} game */
function theTurn({ sides, clock }) {
  const tunesmith = sides.find((side) => side.is_tunesmith)?.name ?? "";
  return h(
    "section.turn",
    clock && ring(clock),
    h("h2", named(sides, tunesmith), h("span.task", "Say “The trigger word is …”")),
  );
}
