// The deck for the next chip game. judge/web/_decks.py is the other side.

/** @import { Context } from "../context.d.ts" */
import { button } from "../../shared/controls.js";
import { counted } from "../../shared/counted.js";
import { h } from "../../shared/dom.js";
import { fileButton, takeDrops } from "../drops.js";
import { request } from "../request.js";

/** @type {string[]} */
let faults = [];

/** @param {Context} context */
export function deckPicker({ state: { deck }, redraw }) {
  /** @param {() => Promise<unknown>} change */
  async function attempt(change) {
    faults = await change().then(
      () => [],
      (error) => error.message.split("\n"),
    );
    redraw();
  }
  /** The judge checks the size too, but a browser that is still sending may not hear it. @param {File[]} files */
  const use = ([file, ...others]) =>
    attempt(async () => {
      if (!file || others.length) throw new Error("A deck is one file.");
      if (file.size > deck.most_bytes) throw new Error(deck.too_large);
      const body = await file.arrayBuffer().catch(() => {
        throw new Error(`${file.name} cannot be read. A deck is one CSV or .xlsx file.`);
      });
      await request(`/deck?${new URLSearchParams({ name: file.name })}`, { method: "PUT", body });
    });
  takeDrops(".deck", (dropped) => use([...dropped.files]));
  const { own } = deck;
  return h(
    "section.deck",
    { "aria-label": "The deck" },
    h(
      "p",
      { role: "status" },
      own
        ? [h("b", h("bdi", own.name)), `: ${counted(own.chips, "chip")}, ${counted(own.items, "item")}`]
        : [h("b", "The built-in deck. "), h("span.quiet", "Or drop your own here: CSV or .xlsx.")],
    ),
    h(
      "div.row",
      fileButton("Choose a deck", use),
      own && button("Use the built-in deck", () => attempt(() => request("/deck", { method: "DELETE" }))),
    ),
    h(
      "div.refusal",
      { role: "alert" },
      faults.map((fault) => h("p", fault)),
    ),
  );
}
