// Files that are dropped on the page, or chosen. They go to whichever part of it takes them.

/** @import { Children } from "../shared/dom.js" */
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";

const NOWHERE =
  "To add songs, open the songbook and drop them there. For a deck, choose the chip game before you start.";

/** @type {Map<string, (dropped: DataTransfer) => unknown>} */
const takers = new Map();

/** @param {string} selector of a part that takes them while it is in front @param {(dropped: DataTransfer) => unknown} take */
export function takeDrops(selector, take) {
  takers.set(selector, take);
}

/** @param {Children} label @param {(files: File[]) => unknown} take @param {object} [props] the input's */
export function fileButton(label, take, props = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    const files = [...(target.files ?? [])];
    target.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  }
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) =>
    /** @type {HTMLElement} */ (currentTarget.nextElementSibling).click();
  return [
    h("button", { type: "button", onclick }, label),
    h("input", { type: "file", hidden: true, onchange, ...props }),
  ];
}

// On the whole document, since a browser leaves the game to show a file that misses its target.
for (const type of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const front = document.querySelector("dialog[open]") ?? document;
    const [selector, take] = [...takers].find(([each]) => front.querySelector(each)) ?? [];
    const hasLeft = type === "dragleave" && !event.relatedTarget;
    if (selector)
      front.querySelector(selector)?.toggleAttribute("data-dropping", type !== "drop" && !hasLeft);
    if (type === "drop") take ? take(event.dataTransfer) : toast(NOWHERE);
  });
}
