// The page on which the hit-list is written.

/** @import { Children } from "../shared/dom.js" */
/** @import { Send, Suggestion } from "../shared/protocol.d.ts" */
/** @import { Entry } from "./words.js" */
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { carrying } from "./carrying.js";
import { ideas, suggestButton } from "./ideas.js";
import { redraw } from "./redraw.js";
import { wordAndHint } from "./screen.js";
import * as list from "./words.js";

const FORGETFUL = "This browser forgets your list when you close the tab. Copy it to keep it.";

let editing = "";

/** @param {Send | null} send Nothing while the judge is out of reach. */
export function hitList(send) {
  const words = list.words();
  return [
    h("h1", { tabindex: -1 }, "Your hit-list"),
    h("p.quiet", "Words from songs you know, to stump the others. Only this phone has them."),
    wordForm("New word", list.add, h("button.main", "Add")),
    send && suggestButton(send),
    ideas().length > 0 && h("ul.words", { "aria-label": "Suggested words" }, ideas().map(idea)),
    words.length > 0 && h("p.columns.quiet", { "aria-hidden": true }, h("span", "Tap to edit"), "Used"),
    words.length > 0 && h("ul.words", { "aria-label": "Your words" }, words.map(row)),
    words.some((each) => each.used) && button("Mark all as unused", list.freshenAll),
    !list.areKept() && h("p.panel", FORGETFUL),
    carrying(),
  ];
}

/** @param {Suggestion} entry */
function idea(entry) {
  const label = [h("b.plus", { "aria-hidden": true }, "+"), h("span.unseen", "Add "), wordAndHint(entry)];
  return h(
    "li",
    button(label, () => succeeds(list.add(entry)), { class: "word idea", "data-repeats": true }),
  );
}

/** @param {Entry} entry */
function row(entry) {
  const { word, used } = entry;
  if (word === editing) return h("li", editor(entry));
  /** @param {Event} event */
  const onchange = (event) => list.mark(word, /** @type {HTMLInputElement} */ (event.target).checked);
  return h(
    "li",
    { class: used && "used" },
    button([h("span.unseen", "Edit "), wordAndHint(entry)], () => edit(word), {
      class: "word",
      "data-word": word,
    }),
    h(
      "label.tick",
      h("input", { type: "checkbox", checked: !!used, onchange, "aria-label": `Used: ${word}` }),
    ),
  );
}

/** @param {Entry} entry */
function editor(entry) {
  /** @param {Suggestion} changed */
  function save(changed) {
    const fault = list.change(entry.word, changed);
    if (!fault) close(changed.word);
    return fault;
  }
  function discard() {
    editing = "";
    list.remove(entry.word);
  }
  const buttons = [
    button("Remove", discard),
    button("Cancel", () => close(entry.word)),
    h("button.main", "Save"),
  ];
  return wordForm("Word", save, h("div.buttons", buttons), entry);
}

/** @param {string} word */
function edit(word) {
  editing = word;
  redraw();
}

/** @param {string} word */
function close(word) {
  edit("");
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-word="${CSS.escape(word)}"]`))?.focus();
}

/**
 * @param {string} label @param {(entry: Suggestion) => string} submit
 * @param {Children} buttons @param {Suggestion} [old] What the boxes start with.
 */
function wordForm(label, submit, buttons, old) {
  /** @param {Element} form */
  const boxes = (form) =>
    /** @type {[HTMLInputElement, HTMLInputElement]} */ ([...form.querySelectorAll("input")]);
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const [word, hint] = boxes(form);
    if (succeeds(submit({ word: word.value.trim(), hint: hint.value.trim() }))) form.reset();
    word.focus();
  }
  /** @param {Element} form */
  function onmount(form) {
    if (!old) return;
    const [word, hint] = boxes(form);
    [word.value, hint.value] = [old.word, old.hint];
    word.focus();
  }
  /** @param {string} name @param {number} maxlength @param {object} props */
  const box = (name, maxlength, props) =>
    h("input", {
      "aria-label": name,
      placeholder: name,
      maxlength,
      autocomplete: "off",
      dir: "auto",
      ...props,
    });
  return h(
    "form.entry",
    { onsubmit, onmount, key: old?.word },
    box(label, list.LONGEST_WORD, { required: true, autocapitalize: "none" }),
    box(old ? "Hint" : "Hint: which song?", list.LONGEST_HINT, {}),
    buttons,
  );
}

/** @param {string} fault */
function succeeds(fault) {
  if (fault) toast(fault);
  return !fault;
}
