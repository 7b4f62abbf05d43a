// Hold-to-reveal. The item is asked for when the hold begins, and forgotten when it ends.

/** @import { Secret } from "./chip-protocol.d.ts" */
/** @import { Send } from "./protocol.d.ts" */
import { prompt, someOf } from "./chips.js";
import { icon } from "./controls.js";
import { h } from "./dom.js";

const KEYS = new Set([" ", "Enter"]);
const MOST_OTHER_WAYS = 3;
const GLANCE_MS = 5000; // for a screen reader or a switch, which can press and cannot hold

/** @type {{ seen: string, redraw: () => void, secret?: Secret } | null} */
let hold = null;

/** Its card goes over whatever is around it. @param {string} seen */
export function heldItem(seen) {
  if (hold?.seen !== seen) hold = null; // the game has moved on, and the others may be looking again
  const secret = hold?.secret;
  return h(
    "div.held",
    { role: "status" },
    secret && h("div.item", prompt(secret.prompt), someOf("Also right: ", secret.also, MOST_OTHER_WAYS)),
  );
}

/** @param {string} label @param {{ seen: string, send: Send, redraw: () => void }} page */
export function holdButton(label, { seen, send, redraw }) {
  async function press() {
    /** @type {NonNullable<typeof hold>} */
    const mine = { seen, redraw };
    hold = mine;
    const reply = await send({ type: "reveal" });
    if (hold === mine && reply.ok) {
      mine.secret = /** @type {Secret} */ (reply.data);
      redraw();
    }
    return mine;
  }
  const handlers = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button === 0) press();
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (!KEYS.has(event.key)) return;
      event.preventDefault();
      if (!event.repeat) press();
    },
    /** @param {MouseEvent} event */
    async onclick(event) {
      const mine = event.detail === 0 && (await press());
      if (mine) setTimeout(() => hold === mine && release(), GLANCE_MS);
    },
    /** @param {KeyboardEvent} event */
    onkeyup(event) {
      if (KEYS.has(event.key)) event.preventDefault();
    },
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    onblur: release,
  };
  return h(
    "button.hold",
    { type: "button", key: "hold", "data-repeats": true, ...handlers },
    icon("eye"),
    label,
  );
}

function release() {
  const ended = hold;
  hold = null;
  if (ended?.secret) queueMicrotask(ended.redraw); // a blur can come in the middle of drawing
}

// On the window, since the pointer may have slid off the button, and the button may have gone.
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, release);
document.addEventListener("visibilitychange", release);
