// The hit-list as text. A browser keeps a list for one address, and the next party may have another.

import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { addAll, words } from "./words.js";

export function carrying() {
  const text = words()
    .map(({ word, hint }) => (hint ? `${word}: ${hint}` : word))
    .join("\n");
  /** @param {FocusEvent} event */
  const onfocus = (event) => /** @type {HTMLTextAreaElement} */ (event.target).select();
  return h(
    "details.carrying",
    h("summary", "Copy or paste a list"),
    h(
      "form.stack",
      { onsubmit },
      h("p.quiet", "For a party somewhere else, copy your list into your notes, and paste it back there."),
      text &&
        h("textarea", { "aria-label": "Your list as text", readonly: true, rows: 4, value: text, onfocus }),
      h("textarea", { "aria-label": "Words to paste", placeholder: "word: hint", required: true, rows: 3 }),
      h("button", "Add these words"),
    ),
  );
}

/** Lines that cannot be added stay in the box. @param {SubmitEvent} event */
function onsubmit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea[required]"));
  const entries = box.value.split("\n").flatMap((line) => {
    const [word = "", ...hint] = line.split(":");
    return line.trim() ? [{ line, word: word.trim(), hint: hint.join(":").trim() }] : [];
  });
  const { refused, fault } = addAll(entries);
  box.value = refused.map((each) => each.line).join("\n");
  toast(fault ? `The lines that are left were not added. ${fault}` : "They are on your list.");
}
