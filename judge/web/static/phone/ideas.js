// Words that the judge suggests, each with a song to prove it.

/** @import { Send, Suggestion } from "../shared/protocol.d.ts" */
import { button, icon } from "../shared/controls.js";
import { redraw } from "./redraw.js";
import { find } from "./words.js";

/** @type {Suggestion[]} */
let offered = [];

export function ideas() {
  return offered.filter((each) => !find(each.word));
}

export function forgetIdeas() {
  offered = [];
}

/** @param {Send} send @param {string} [look] */
export function suggestButton(send, look = "") {
  async function ask() {
    const reply = await send({ type: "suggest" });
    if (reply.ok) offered = /** @type {Suggestion[]} */ (reply.data);
    redraw();
  }
  return button([icon("note"), ideas().length ? "Suggest others" : "Suggest words"], ask, { class: look });
}
