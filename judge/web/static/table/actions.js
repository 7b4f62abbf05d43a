// What the table can do just now, apart from answering a question.

/** @import { AnyGame, Attempt } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { button, icon, lineForm } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { singerChoice } from "./voices.js";

/** @param {Playing} context @param {Attempt | null} shown the attempt whose ruling is on the stage */
export function actions(context, shown) {
  return h(
    "div.row.actions",
    turnActions(context),
    shown && singerChoice(context, shown),
    objections(context, shown),
  );
}

/** @param {Playing} context */
function turnActions({ game, state, send }) {
  const isCalling = game.phase === "calling";
  const isSinging = game.phase === "singing" && !game.attempt?.is_in_question;
  const isAlone = game.contest !== "race" && game.sides.filter((side) => side.may_sing).length === 1;
  const kept = game.stage === "round" && game.sides.find((side) => side.is_tunesmith)?.cards[0];
  /** @param {string} text */
  const call = (text) => send({ type: "call", text });
  const pass = () => send({ type: "pass" });
  return [
    isCalling && lineForm("Or type the word", "Go", call),
    isSinging && game.contest === "race" && lineForm("Wrong word? Type it", "Fix", call),
    isCalling && kept && button(`Play ${kept}`, () => send({ type: "play_card" })),
    isCalling && !game.clock && !game.is_practice && button("Count down", () => send({ type: "countdown" })),
    isSinging && isAlone && button("Pass", pass),
    game.is_practice &&
      !game.clock &&
      !state.is_meeting_everyone &&
      button("Learn every voice", () => send({ type: "meet_everyone" })),
    game.is_practice && game.phase !== "over" && button("Skip the practice", pass),
  ];
}

/** @param {Playing} context @param {Attempt | null} shown */
function objections(context, shown) {
  const overrule = () => context.send({ type: "overrule", number: shown?.id });
  return [
    challengeButton(context),
    shown && !shown.is_in_question && button("Overrule", overrule),
    shown && !context.game.clock && hearAgainButton(context),
  ];
}

/** One that keeps its place cannot push another button under a finger. @param {Playing<AnyGame>} context */
export function challengeButton({ game, send }, { keepsItsPlace = false } = {}) {
  const challenge = () => send({ type: "challenge" });
  const disabled = !game.can_be_challenged;
  return (keepsItsPlace || !disabled) && button([icon("flag"), "Challenge"], challenge, { disabled });
}

/** @param {Playing<AnyGame>} context */
export function hearAgainButton({ send }) {
  const label = "Hear it again";
  return button(icon("play"), () => send({ type: "play_take" }), { "aria-label": label, title: label });
}
