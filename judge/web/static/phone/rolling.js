// Real dice: the side that rolls taps its total.

/** @import { Screen, Table } from "./screen.js" */
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { challengeButton, lastRuling, news, note } from "./screen.js";

const FACES = 6;

/** @param {Table} table @param {{ side: string, dice: number }} roll @returns {Screen} */
export function rolling(table, { side, dice }) {
  const { game, me, send } = table;
  if (side !== me.name) {
    const roller = game.sides.find((each) => each.name === side);
    return {
      key: "await the roll",
      title: [h("bdi", side), " is rolling"],
      above: [roller && pawn(roller.pawn)],
      body: [lastRuling(table), news(table)],
      actions: [challengeButton(table, game.attempt?.id)],
    };
  }
  const totals = Array.from({ length: dice * (FACES - 1) + 1 }, (_, more) => dice + more);
  return {
    key: "roll",
    title: dice > 1 ? "Roll both dice" : "Roll one die",
    isYours: true,
    body: [
      note("Then tap what you rolled."),
      h(
        "div.totals",
        totals.map((number) => button(number, () => send({ type: "roll", number }))),
        button("Roll for me", () => send({ type: "roll" }), { class: "by-the-judge" }),
      ),
      news(table),
    ],
    actions: [challengeButton(table)],
  };
}
