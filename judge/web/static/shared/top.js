// The spin timer. The page knows how fast it turns, and never when it will fall.

/** @import { Top } from "./chip-protocol.d.ts" */
import { COLOURS } from "./chips.js";
import { now } from "./clock.js";
import { h } from "./dom.js";

const TICK_MS = 200;
const FASTEST = 1.6; // turns a second; more, and its colours would flicker
const SLOWEST = 0.15;
const STILL_FAST = 0.75;
const RADIUS = 80;

/** @param {Top} top */
export function spinningTop({ starts_s, wobbles_s, slowest_s, held_s }) {
  const times = {
    "data-from": starts_s,
    "data-wobbles": wobbles_s,
    "data-to": slowest_s,
    "data-held": held_s,
  };
  const sweep = (/** @type {number} */ r, /** @type {number} */ y) =>
    h("ellipse", { cy: y, rx: r, ry: r * 0.4, pathLength: 10 });
  return h(
    "div.top",
    { role: "timer", "aria-label": "The top", ...times, onmount: slowDown },
    h(
      "svg",
      { viewBox: "-110 -90 220 215", "aria-hidden": true },
      h("ellipse.shadow", { cy: 112, rx: 46, ry: 9 }),
      h(
        "g.leaning",
        h("g.whirl", sweep(103, 6), sweep(70, 58)),
        h("path.cone", { d: "M-80 0v10C-74 52-22 64 0 112 22 64 74 52 80 10V0z" }),
        h("path.band", { d: "M-80 0v10a80 32 0 0 0 160 0V0z" }),
        h("g", { transform: "scale(1 .4)" }, h("g.face", wedges()), h("circle.hub", { r: 20 })),
        h("path.stem", { d: "M-8 0a8 4 0 0 0 16 0l-2-66a6 6 0 0 0-12 0z" }),
      ),
    ),
    h("p.pace"),
  );
}

function wedges() {
  const colours = Object.values(COLOURS);
  const angle = (2 * Math.PI) / colours.length;
  const d = `M0 0H${RADIUS}A${RADIUS} ${RADIUS} 0 0 1 ${RADIUS * Math.cos(angle)} ${RADIUS * Math.sin(angle)}z`;
  return colours.map((fill, place) =>
    h("path", { d, fill, transform: `rotate(${(360 * place) / colours.length})` }),
  );
}

/** Where motion is reduced, its lean and its words still tell. @param {HTMLElement} element */
function slowDown(element) {
  const { from, wobbles, to, held = now() } = element.dataset;
  const speed = Math.min(Math.max((Number(to) - Number(held)) / (Number(to) - Number(from)), 0), 1);
  const pace = Number(held) >= Number(wobbles) ? "Wobbling!" : speed < STILL_FAST ? "Slowing…" : "Spinning";
  element.style.setProperty("--speed", speed.toFixed(2));
  for (const turning of element.querySelector(".face")?.getAnimations() ?? []) {
    turning.playbackRate = SLOWEST + (FASTEST - SLOWEST) * speed ** 2;
  }
  const label = element.querySelector(".pace");
  if (label && label.textContent !== pace) label.textContent = pace;
  setTimeout(() => element.isConnected && slowDown(element), TICK_MS);
}
