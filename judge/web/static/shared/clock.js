// Countdowns. They follow the game's sound, and tick without the page being drawn again.

/** @import { Clock } from "./protocol.d.ts" */
import { h } from "./dom.js";

const TICK_MS = 100;
const HURRY_S = 5;

let aheadS = 0;

/** @param {number} nowS */
export function keepTime(nowS) {
  aheadS = nowS - performance.now() / 1000;
}

export function now() {
  return performance.now() / 1000 + aheadS;
}

/** @param {Clock} clock */
export function ring({ starts_s, ends_s, held_s }) {
  const circle = { cx: 50, cy: 50, r: 44, pathLength: 1 };
  return h(
    "div.ring",
    { role: "timer", "data-starts": starts_s, "data-ends": ends_s, "data-held": held_s, onmount: tick },
    h("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, h("circle", circle), h("circle.left", circle)),
    h("b.seconds"),
    h("span.unseen", "seconds left"),
  );
}

/** The seconds until a moment, as a number in running text. @param {number} endsS */
export function secondsUntil(endsS) {
  return h("span", { "data-ends": endsS, onmount: tick }, h("span.seconds"));
}

/** @param {HTMLElement} element */
function tick(element) {
  const { starts = Number.NEGATIVE_INFINITY, ends, held = now() } = element.dataset;
  const length = Number(ends) - Number(starts);
  const left = Math.min(Math.max(Number(ends) - Number(held), 0), length);
  const text = String(Math.ceil(left - 0.001) || 0);
  element.style.setProperty("--left", (left / length).toFixed(3));
  element.toggleAttribute("data-hurry", left <= HURRY_S);
  element.toggleAttribute("data-waiting", Number(held) < Number(starts));
  const seconds = element.querySelector(".seconds");
  if (seconds && seconds.textContent !== text) seconds.textContent = text;
}

setInterval(() => {
  for (const element of document.querySelectorAll("[data-ends]")) tick(/** @type {HTMLElement} */ (element));
}, TICK_MS);
