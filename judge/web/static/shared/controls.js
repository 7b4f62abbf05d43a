// Buttons and one-line forms.

/** @import { Children, Props } from "./dom.js" */
/** @import { Reply } from "./protocol.d.ts" */
import { h } from "./dom.js";
import { toast } from "./toast.js";

/** @param {Children} label @param {() => unknown} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {(yes: boolean) => unknown} answer */
export function yesOrNo(answer, [yes, no] = ["Yes", "No"]) {
  return [
    button([icon("yes"), yes], () => answer(true), { class: "big yes", key: "yes" }),
    button([icon("no"), no], () => answer(false), { class: "big no", key: "no" }),
  ];
}

/**
 * The text stays in the box if it is refused.
 * @param {string} label @param {string} action @param {(text: string) => Promise<Reply>} submit
 * @param {Props} [props] the input's
 */
export function lineForm(label, action, submit, props = {}) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if ((await submit(form.querySelector("input")?.value ?? "")).ok) form.reset();
  }
  const input = {
    "aria-label": label,
    placeholder: label,
    required: true,
    maxlength: 200,
    autocomplete: "off",
  };
  return h("form.line", { onsubmit, key: label }, h("input", { ...input, ...props }), h("button", action));
}

const ICONS = {
  yes: "M4 13l5 5L20 6",
  no: "M6 6l12 12M18 6L6 18",
  ask: "M8 8a4 4 0 1 1 6 3.5c-1.3.8-2 1.4-2 3M12 19.5v.1",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  note: "M9 18V6l11-2v12M9 18a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M20 16a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  hand: "M8 13V5M12 11V3M16 11V4.5M20 8v7a7 7 0 0 1-12.5 4L3.5 13",
  speech: "M6 4h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-7l-5 5v-5a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  seven: "M6 5h12l-8 15",
  chip: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 3v5M12 16v5M3 12h5M16 12h5",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

// The first tap changes the screen, so the second would land on whatever came next.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && /** @type {Element} */ (event.target).closest("button:not([data-repeats])")) {
      event.stopPropagation();
      event.preventDefault();
      toast("That was a double tap, so it counted once.");
    }
  },
  true,
);
