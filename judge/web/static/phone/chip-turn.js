// The chip game on a phone. The clue-giver's has the item, and the others follow the turn.

/** @import { ChipDispute, ChipGame, Turn } from "../shared/chip-protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { bigQuestion, chip, lastTurn, worth } from "../shared/chips.js";
import { ring } from "../shared/clock.js";
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { chipNews, guesses, inQuestion, tally } from "../shared/guesses.js";
import { heldItem, holdButton } from "../shared/reveal.js";
import { spinningTop } from "../shared/top.js";
import { voting } from "./dispute.js";
import { theEnd } from "./ending.js";
import { redraw } from "./redraw.js";
import { challengeButton, howToAnswer, note } from "./screen.js";

/** @param {Table<ChipGame>} table @returns {Screen} */
export function chipMoment(table) {
  const { game } = table;
  const { turn, dispute, last } = game;
  if (dispute) return disputing(table, dispute);
  if (!turn) return theEnd(table, last && lastTurn(last));
  return game.phase === "ready" ? ready(table, turn) : guessing(table, turn);
}

/** @param {Table<ChipGame>} table @param {Turn} turn @returns {Screen} */
function ready(table, turn) {
  const { game, me, send, givesClues } = table;
  const isOurs = me.name === turn.team;
  const leads = turn.question ? isOurs : givesClues;
  const theirs = turn.question
    ? ["A question for ", h("bdi", turn.team)]
    : [h("bdi", turn.giver ?? turn.team), turn.giver ? " gives the clues" : " are up"];
  const yours = turn.question
    ? "Your question!"
    : turn.giver
      ? "You give the clues!"
      : "Pass me to your clue-giver";
  const stakes = worth({ chips: turn.chips.length, points: turn.points });
  return {
    key: `ready ${leads}`,
    title: leads ? yours : theirs,
    isYours: leads,
    body: [
      task(table, turn, note(`For ${stakes}.`)),
      hold(table, turn),
      !leads && isOurs && note("Get ready to guess."),
      me.name === turn.rival && note("Listen well: if they miss, you can steal."),
      !leads && game.last && lastTurn(game.last),
    ],
    actions: [
      challengeButton(table),
      leads && button([icon("play"), "Go!"], () => send({ type: "spin" }), { class: "go main" }),
    ],
  };
}

/** @param {Table<ChipGame>} table @param {Turn} turn @returns {Screen} */
function guessing(table, turn) {
  const { game, me, send, events, givesClues } = table;
  const isSteal = game.phase === "steal";
  const side = isSteal ? turn.rival : turn.team;
  const isYours = me.name === side;
  const isGiving = givesClues && !isSteal && !turn.question;
  const yours = isSteal ? "Steal it!" : isGiving ? "Give your clues!" : turn.question ? "Answer!" : "Guess!";
  const timer = game.top ? spinningTop(game.top) : game.clock && ring(game.clock);
  const { question } = game;
  const news = isSteal && !question && chipNews(game, events);
  const mayGiveUp = isYours && (isSteal || isGiving || turn.question);
  return {
    key: game.phase,
    title: isYours ? yours : [h("bdi", side), isSteal ? " can steal" : " are guessing"],
    isYours,
    body: [
      news && h("p.news", news),
      question &&
        h(
          "div.news",
          inQuestion(turn, question),
          h("h2", question.text),
          howToAnswer(game, question.default ? "it is yes" : "it is no"),
        ),
      task(table, turn, h("div.race.tight", timer)),
      !isSteal && hold(table, turn),
      tally(game, turn),
      !question && guesses(game, turn),
    ],
    actions: [challengeButton(table), mayGiveUp && button("Give up", () => send({ type: "pass" }))],
  };
}

/** @param {Table<ChipGame>} table @param {Turn} turn @param {import("../shared/dom.js").Child} below */
function task({ game, seen }, turn, below) {
  const { category, rule } = turn;
  return h(
    "div.task",
    h("h2", chip(category), category),
    game.phase !== "steal" && h("p", rule),
    bigQuestion(turn),
    below,
    heldItem(seen),
  );
}

/** @param {Table<ChipGame>} table @param {Turn} turn */
function hold({ givesClues, seen, send }, turn) {
  return givesClues && !turn.question && holdButton("Hold to see the item", { seen, send, redraw });
}

/** @param {Table<ChipGame>} table @param {ChipDispute} dispute */
function disputing(table, dispute) {
  const { attempt, explanation } = dispute;
  const { last } = table.game;
  const evidence = [
    note([`A ${attempt.kind} by `, h("b", h("bdi", attempt.side)), " is challenged."]),
    h("div.news", attempt.words && h("p", h("b", "“", h("bdi", attempt.words), "”")), h("p", explanation)),
    last && note([last.category !== "Big Question" && "It was ", "“", h("bdi", last.prompt), "”"]),
  ];
  const whyNot = "It is your team's play, so you do not vote.";
  const answers = attempt.kind === "clue" ? ["A fair clue", "A foul"] : undefined;
  return voting(table, dispute, attempt.id, whyNot, evidence, answers);
}
