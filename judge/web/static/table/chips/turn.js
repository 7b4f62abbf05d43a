// A turn of the chip game: before the spin, while the top turns, and in the steal.

/** @import { ChipGame, Turn } from "../../shared/chip-protocol.d.ts" */
/** @import { Playing } from "../context.d.ts" */
import { bigQuestion, chip, lastTurn } from "../../shared/chips.js";
import { ring } from "../../shared/clock.js";
import { button, icon } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { chipNews, guesses, inQuestion, tally } from "../../shared/guesses.js";
import { named } from "../../shared/pawns.js";
import { heldItem, holdButton } from "../../shared/reveal.js";
import { spinningTop } from "../../shared/top.js";
import { challengeButton, hearAgainButton } from "../actions.js";
import { yesOrNoQuestion } from "../questions.js";
import { hasLongNames } from "../sides.js";

const LONG_TEXT = 60; // letters of a prompt; beyond this, all else is set smaller

/** @param {Playing<ChipGame>} context */
export function chipTurn(context) {
  const { game, state } = context;
  const { turn, last, phase, question } = game;
  if (!turn) return null;
  const news = chipNews(game, state.events);
  const crowding = {
    "data-phase": phase,
    "data-after": Boolean(last),
    "data-long": hasLongNames(game),
    "data-wordy": [turn.question, last?.prompt ?? ""].some((text) => text.length > LONG_TEXT),
  };
  return h(
    "div.scene.chip-turn",
    crowding,
    last && h("div.after", lastTurn(last), afterwards(context)),
    h("p.told", { class: hasFouled(turn) && "foul" }, news),
    h(
      "div.task",
      heading(game, turn),
      bigQuestion(turn),
      phase !== "ready" && guessing(context, turn),
      phase === "ready" && who(game, turn),
      heldItem(state.seen),
    ),
    phase === "ready" ? start(context, turn) : !question && calls(context, turn),
  );
}

/** @param {ChipGame} game @param {Turn} turn */
function heading({ phase, sides }, { category, rule, rival, question }) {
  const steal = h("p.rule", question ? "New answers only." : `${category}, with no new clues.`);
  return phase === "steal"
    ? h(
        "div.category",
        { key: phase },
        h("h2.stealing", named(sides, rival), h("span", " can steal!")),
        steal,
      )
    : h("div.category", { key: category }, h("h2", chip(category), category), h("p.rule", rule));
}

/** @param {ChipGame} game @param {Turn} turn */
function who({ phase, sides }, { team, rival, giver, question }) {
  if (phase === "steal") return h("p.giver", "Listening to ", named(sides, rival));
  if (question) return h("p.giver", "For ", named(sides, team));
  return h(
    "p.giver",
    giver ? [h("b", h("bdi", giver)), " gives the clues for "] : "Clues by one of ",
    named(sides, team),
  );
}

/** @param {Playing<ChipGame>} context @param {Turn} turn */
function guessing(context, turn) {
  const { game } = context;
  const { top, clock, question } = game;
  const heard = question
    ? [
        inQuestion(turn, question),
        yesOrNoQuestion(context, question.text, question.default),
        h("div.row", challengeButton(context)),
      ]
    : [who(game, turn), tally(game, turn), guesses(game, turn)];
  return h("div.guessing", top ? spinningTop(top) : clock && ring(clock), h("div.heard", heard));
}

/** @param {Playing<ChipGame>} context @param {Turn} turn */
function start(context, turn) {
  const go = button([icon("play"), "Go!"], () => context.send({ type: "spin" }), { class: "big main" });
  return [
    h("div.row.start", peek(context, turn, "Hold to see the item"), go),
    !turn.question && h("p.quiet.aside", "Everyone else, look away!"),
  ];
}

/** @param {Playing<ChipGame>} context @param {Turn} turn @param {string} label */
function peek({ state, send, redraw }, turn, label) {
  return !turn.question && holdButton(label, { seen: state.seen, send, redraw });
}

/** @param {Playing<ChipGame>} context @param {Turn} turn */
function calls(context, turn) {
  const { game, send } = context;
  const isSteal = game.phase === "steal";
  const gotIt = () => send({ type: "got_it", text: isSteal ? turn.rival : turn.team });
  return h(
    "div.row.actions",
    button([icon("yes"), turn.question ? "Allow an answer" : "Got it"], gotIt, { class: "yes" }),
    isSteal ? !hasFouled(turn) && hadIt(context, turn) : !turn.question && foulButton(context),
    button("Give up", () => send({ type: "pass" })),
    challengeButton(context, { keepsItsPlace: true }),
    !isSteal && peek(context, turn, "Hold to see"),
  );
}

/** What the table may yet say about the turn that is over. @param {Playing<ChipGame>} context */
function afterwards(context) {
  const { last } = context.game;
  if (!last) return null;
  const mayBeFoul = last.winner === last.team && last.category !== "Big Question";
  const mayHaveHadIt = !last.winner && !hasFouled(last);
  return h(
    "div.second-thoughts",
    challengeButton(context),
    h(
      "div",
      mayBeFoul && foulButton(context),
      mayHaveHadIt && hadIt(context, last),
      last.heard.some((each) => each.words) && hearAgainButton(context),
    ),
  );
}

/**
 * For a right guess that the judge missed, once its clock has run out.
 * @param {Playing<ChipGame>} context @param {{ team: string, category: string }} turn
 */
function hadIt({ send }, { team, category }) {
  const claim = category === "Big Question" ? "had one more" : "had it";
  const gotIt = () => send({ type: "got_it", text: team });
  return button(h("span.had-it", h("bdi", team), " ", claim), gotIt);
}

/** @param {Pick<Turn, "heard">} turn */
function hasFouled({ heard }) {
  return heard.some((each) => each.mark === "foul");
}

/** @param {Playing<ChipGame>} context */
function foulButton({ send }) {
  return button([icon("no"), "Foul"], () => send({ type: "foul" }));
}
