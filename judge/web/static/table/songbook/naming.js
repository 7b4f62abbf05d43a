// Adds a song by its name, from LRCLIB.

import { h } from "../../shared/dom.js";
import * as api from "./api.js";
import { attempt, page, showAdded, tell } from "./page.js";

const TYPING_MS = 150;

/** @type {string[]} */
let titles = [];
let [typed, typingTimer, isAsking] = ["", 0, false];

/** @param {boolean} isOffline */
export function nameForm(isOffline) {
  if (isOffline) return null;
  const box = {
    "aria-label": "The song's name",
    "aria-describedby": "name-is-sent",
    placeholder: "Or one song: Artist - Title",
    required: true,
    maxlength: 200,
    autocomplete: "off",
    list: "missing-titles",
    value: typed,
    oninput,
  };
  return h(
    "div.naming",
    h("form.line", { onsubmit }, h("input", box), h("button.main", "Fetch from LRCLIB")),
    h("p.quiet.note", { id: "name-is-sent" }, "This sends the name, and nothing else, to lrclib.net."),
    h(
      "datalist",
      { id: "missing-titles" },
      titles.map((title) => h("option", title)),
    ),
  );
}

/** @param {{ target: HTMLInputElement }} event */
function oninput({ target }) {
  typed = target.value;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(async () => {
    const asked = typed;
    const found = await api.missingTitles(asked).catch(() => []);
    if (asked === typed) titles = found;
    page.redraw();
  }, TYPING_MS);
}

/** @param {SubmitEvent} event */
async function onsubmit(event) {
  event.preventDefault();
  if (isAsking) return;
  isAsking = true;
  tell({ kind: "busy", text: "Asking LRCLIB…" });
  await attempt(async () => {
    const name = typed;
    const added = await api.addNamed(name);
    if (typed === name) [typed, titles] = ["", []];
    // The answer can take a while, and whoever has gone on to something else is left there.
    const isWaiting = page.pane === "adding" && !typed && !document.activeElement?.closest(".songs");
    await showAdded(added, { opens: isWaiting });
  });
  isAsking = false;
}
