// What the judge says, for a screen reader.

/** @import { GameEvent } from "../shared/protocol.d.ts" */
import { h, render } from "../shared/dom.js";

const region = /** @type {HTMLElement} */ (document.getElementById("voice"));

/** @type {Set<string> | null} */
let told = null;

/** Each thing once, and on arrival only the latest. @param {GameEvent[]} events */
export function tell(events) {
  /** Numbers start again with the server. @param {GameEvent} event */
  const key = (event) => `${event.number} ${event.text}`;
  const fresh = events.filter((each) => (told ? !told.has(key(each)) : each.is_latest));
  told = new Set(events.map(key));
  if (fresh.length)
    render(
      region,
      fresh.map((each) => h("p", { key: key(each) }, each.text)),
    );
}
