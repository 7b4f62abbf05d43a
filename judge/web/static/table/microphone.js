// Choosing the microphone, and showing that it hears.

/** @import { Pulse } from "../shared/protocol.d.ts" */
/** @import { Context } from "./context.d.ts" */
import { icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const QUIETEST_DB = -60;
const LOUDEST_DB = -12;
const BARS = 12;
const DOINGS = {
  listening: "Listening",
  hearing: "I hear you!",
  thinking: "Thinking…",
  speaking: "Speaking…",
};

/** @param {Context} context */
export function microphonePicker({ state: { microphone }, send, redraw }) {
  const { name, choices } = microphone;
  /** @param {Event & { target: HTMLSelectElement }} event */
  const onchange = (event) => send({ type: "microphone", text: event.target.value }).then(redraw);
  const options = [...new Set([...choices, name])].map((choice) => h("option", { value: choice }, choice));
  return h(
    "div.microphone",
    choices.length
      ? h("select", { "aria-label": "Microphone", value: name, onchange }, options)
      : h("p", "A recording: ", h("bdi", name)),
    meter(),
  );
}

export function meter() {
  return h("span.meter", { "aria-hidden": true }, h("i"));
}

/** @param {Context} context */
export function hearingSign({ state: { microphone } }) {
  const deafness = microphone.has_ended
    ? "The recording is over"
    : !microphone.is_connected && "No microphone";
  return h(
    "p.hearing",
    { "aria-hidden": !deafness },
    icon("microphone"),
    deafness || [meter(), h("span.doing")],
  );
}

/** Ten times a second, so it leaves the rest of the page alone. @param {Pulse} pulse */
export function showLevel({ level = 0, doing = "listening" }) {
  const share = (20 * Math.log10(level) - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB);
  const lit = String(Math.round(Math.min(Math.max(share, 0), 1) * BARS) / BARS);
  for (const each of document.querySelectorAll("span.meter")) {
    /** @type {HTMLElement} */ (each).style.setProperty("--level", lit);
  }
  const sign = document.querySelector(".hearing .doing");
  if (sign && sign.textContent !== DOINGS[doing]) {
    sign.textContent = DOINGS[doing];
    sign.setAttribute("data-doing", doing);
  }
}
