// Whether the judge can be reached, and what to do when there is no game to show.

/** @import { Screen } from "./screen.js" */
import { icon } from "../shared/controls.js";
import { pawn } from "../shared/pawns.js";
import { redraw } from "./redraw.js";
import { note } from "./screen.js";

const GRACE_MS = 2500; // a socket that comes straight back is no news
const PATIENCE_MS = 3000;
const WRONG_CODE = 403;

/** @type {"up" | "lost" | "ended"} */
let link = "up";
let grace = 0;

/** @param {boolean} isUp */
export function onLink(isUp) {
  if (isUp) become("up");
  else grace ||= setTimeout(become, GRACE_MS, "lost");
}

/** Trying an old code again and again would count as guessing, and lock this phone out of the new one. */
export async function isGone() {
  const asking = fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) });
  const isRefused = (await asking.catch(() => null))?.status === WRONG_CODE;
  if (isRefused) become("ended");
  return isRefused;
}

/** @returns {Screen | null} */
export function trouble() {
  if (link === "up") return null;
  const advice = {
    lost: "Stay on the table's Wi-Fi, and this page comes back by itself. If phones were switched off, scan the code again.",
    ended: "Scan the code on the table screen to join again.",
  };
  const title = link === "lost" ? "Can't reach the judge" : "This code has ended";
  return { key: link, title, above: [icon("phone")], body: [note(advice[link])] };
}

/** @param {boolean} isConnected @returns {Screen} */
export function lobby(isConnected) {
  const body = [isConnected && note("The game starts on the table screen. Until then, think of some words.")];
  return {
    key: "lobby",
    title: isConnected ? "You're in!" : "Joining…",
    above: [0, 1, 2, 3].map(pawn),
    body,
  };
}

/** @param {typeof link} next */
function become(next) {
  clearTimeout(grace);
  [link, grace] = [next, 0];
  redraw();
}
