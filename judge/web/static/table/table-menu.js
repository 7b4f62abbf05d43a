// What a table needs now and then during a game.

/** @import { Context } from "./context.d.ts" */
import { button, lineForm } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";
import { microphonePicker } from "./microphone.js";

const SAYINGS = {
  songs: [
    ["The trigger word is …", "starts the clock. Say it again, or spell it, to fix it"],
    ["Judge, Ann", "says who sang"],
    ["Judge, countdown", "hurries a slow Tunesmith"],
    ["Judge, pass", "gives up a proof or a card"],
  ],
  chips: [
    ["Judge, go", "spins the top"],
    ["Judge, pass", "gives up a try or a steal"],
  ],
  both: [
    ["Judge, yes / no", "answers, or gives the vote"],
    ["Judge, challenge", "disputes the ruling"],
    ["Judge, undo / redo", "steps back or forward"],
    ["Judge, pause / resume", "stops and starts the clock"],
  ],
};

/** @param {Context} context */
export function tableMenu(context) {
  const { state, send, openPanel } = context;
  const { game } = state;
  if (!game) return null;
  const mayChange = game.kind === "songs";
  /** @param {"end" | "set_up"} type */
  const leave = (type) => async () => (await send({ type })).ok && openPanel(null);
  const roster = game.sides.map(({ name, members }) =>
    h(
      "li",
      named(game.sides, name),
      mayChange
        ? button("Leave", () => send({ type: "leave", text: name }), { "aria-label": `Leave: ${name}` })
        : h("bdi.quiet", members.join(", ")),
    ),
  );
  return h(
    "div.table-menu",
    h(
      "div.stack",
      h(
        "div.row",
        button("House rules", () => openPanel("rules")),
        button("Voices", () => openPanel("voices")),
        game.phase !== "over" && button("End the game now", leave("end")),
        button("New game", leave("set_up")),
      ),
      h("h3", "Microphone"),
      microphonePicker(context),
      h("h3", "What to say"),
      h(
        "ul.sayings",
        [...SAYINGS[game.kind], ...SAYINGS.both].map(([words, effect]) =>
          h("li", h("b", `“${words}” `), h("span.quiet", effect)),
        ),
      ),
    ),
    h(
      "div.stack",
      h("h3", "Players"),
      mayChange && lineForm("A latecomer’s name", "Join", (text) => send({ type: "join", text })),
      h("ul.roster", roster),
    ),
  );
}
