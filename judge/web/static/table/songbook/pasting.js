// Adds a song from pasted lyrics. What is typed is kept until it has been added.

import { button, icon } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import * as api from "./api.js";
import { attempt, show, showAdded } from "./page.js";

const BLANK = { title: "", artist: "", lyrics: "" };

let draft = { ...BLANK };

export function pasteButton() {
  return button([icon("note"), "Paste lyrics"], () => show("pasting", ".pasting input"), { class: "paste" });
}

export function pasteForm() {
  const name = { maxlength: 500, autocomplete: "off" };
  return h(
    "form.pane.pasting",
    { onsubmit },
    h(
      "div.top",
      h("h3", "Paste lyrics"),
      button([icon("undo"), "Back"], () => show("adding", ".paste")),
    ),
    h(
      "div.credits",
      h("label", "Title", h("input", { ...bound("title"), ...name, required: true })),
      h("label", "Artist, if any", h("input", { ...bound("artist"), ...name })),
    ),
    h("label", "Lyrics", h("textarea", { ...bound("lyrics"), required: true, dir: "auto" })),
    h(
      "div.bottom",
      h("p.quiet", "Chords and labels such as [Chorus] are tidied away."),
      h("button.main", "Add the song"),
    ),
  );
}

/** @param {keyof typeof BLANK} field */
function bound(field) {
  return {
    value: draft[field],
    oninput(/** @type {{ target: HTMLInputElement }} */ { target }) {
      draft[field] = target.value;
    },
  };
}

/** @param {SubmitEvent} event */
function onsubmit(event) {
  event.preventDefault();
  attempt(async () => {
    const added = await api.addPasted(draft);
    draft = { ...BLANK };
    await showAdded(added);
  });
}
