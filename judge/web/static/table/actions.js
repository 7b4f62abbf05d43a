// What the table can do just now, apart from answering a question.

/** @import { Attempt } from "../shared/protocol.d.ts" */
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
function objections({ game, send }, shown) {
  const overrule = () => send({ type: "overrule", number: shown?.id });
  const hear = () => send({ type: "play_take" });
  return [
    game.can_be_challenged && button([icon("flag"), "Challenge"], () => send({ type: "challenge" })),
    shown && !shown.is_in_question && button("Overrule", overrule),
    shown &&
      !game.clock &&
      button(icon("play"), hear, { "aria-label": "Hear it again", title: "Hear it again" }),
  ];
}
