// What the judge asks of the table. Each takes one tap.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { secondsUntil } from "../shared/clock.js";
import { button, yesOrNo } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";

/** @param {Playing} context */
export function question(context) {
  const { game, send } = context;
  if (game.phase === "naming") {
    const singers = game.sides.filter((side) => side.may_sing).map((side) => side.name);
    return asking(context, "Who sang?", nameButtons(context, singers));
  }
  if (game.phase === "picking") {
    const draw = button("Draw for us", () => send({ type: "roll" }));
    return asking(context, "Who won at rock-paper-scissors?", [...nameButtons(context, game.tied), draw]);
  }
  if (game.roll)
    return asking(context, [named(game.sides, game.roll.side), " rolls…"], totals(context, game.roll.dice));
  if (game.phase === "voting") return yesOrNoQuestion(context, "What does the table say?", true);
  if (!game.attempt?.is_in_question) return null;
  return yesOrNoQuestion(context, "Does it count?", game.attempt.stands);
}

/** @param {Playing<AnyGame>} context @param {string} text @param {boolean} byDefault */
export function yesOrNoQuestion(context, text, byDefault) {
  const answers = yesOrNo((yes) => context.send({ type: "answer", yes }));
  return asking(context, text, answers, byDefault ? "Yes" : "No");
}

/** @param {Playing} context @param {string[]} names */
function nameButtons({ game, send }, names) {
  return names.map((name) =>
    button(named(game.sides, name), () => send({ type: "name", text: name }), { class: "name", key: name }),
  );
}

/** @param {Playing} context @param {number} dice */
function totals({ send }, dice) {
  const all = Array.from({ length: 5 * dice + 1 }, (_, more) => dice + more);
  return [
    ...all.map((number) => button(number, () => send({ type: "roll", number }), { class: "total" })),
    button("Roll for me", () => send({ type: "roll" })),
  ];
}

/** @param {Playing<AnyGame>} context @param {Children} title @param {Children} choices */
function asking({ game }, title, choices, otherwise = "I’ll choose") {
  const wait =
    game.answer_by_s !== null && h("span.default", `${otherwise} in `, secondsUntil(game.answer_by_s), " s");
  const count = Array.isArray(choices) ? choices.length : 1;
  return h(
    "section.question",
    { key: game.phase },
    h("h2", title, wait),
    h("div.row", { "data-many": count > 4 }, choices),
  );
}
