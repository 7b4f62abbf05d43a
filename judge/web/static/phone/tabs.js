// The game, the hit-list and the scores. The game comes forward when it needs you.

/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Screen } from "./screen.js" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { redraw } from "./redraw.js";

/** @typedef {"Play" | "Hit-list" | "Scores"} Tab */

/** @type {Tab} */
let chosen = "Play";
let [lastCue, hadTabs] = ["", false];

/**
 * With no game there are none, and the hit-list is the thing to do.
 * @param {AnyGame | null | undefined} game @param {boolean} isSeated @returns {Tab[]}
 */
export function tabsFor(game, isSeated) {
  /** @type {(Tab | false)[]} */
  const all = ["Play", game?.kind === "songs" && "Hit-list", isSeated && "Scores"];
  return game ? all.filter((tab) => tab !== false) : [];
}

/** @param {Screen} screen @param {string} turn @param {Tab[]} offered */
export function openTab(screen, turn, offered) {
  const cue = screen.isYours ? `${turn} ${screen.key}` : "";
  const isNeeded = cue !== "" && cue !== lastCue;
  if (isNeeded || !hadTabs || !offered.includes(chosen))
    chosen = isTyping() && (offered.includes("Hit-list") || !offered.length) ? "Hit-list" : "Play";
  [lastCue, hadTabs] = [cue, offered.length > 0];
  return chosen;
}

/** @param {Screen} screen @param {Tab[]} offered */
export function tabs(screen, offered) {
  const icons = /** @type {const} */ ({ Play: "microphone", "Hit-list": "book", Scores: "flag" });
  /** @param {Tab} tab */
  function one(tab) {
    const isUrgent = tab === "Play" && chosen !== tab && screen.isYours;
    return button([icon(icons[tab]), isUrgent ? "Play now!" : tab], () => choose(tab), {
      class: isUrgent && "main",
      "aria-current": tab === chosen ? "page" : null,
      "data-repeats": true,
    });
  }
  return offered.length > 1 && h("nav", offered.map(one));
}

/** @param {Tab} tab */
function choose(tab) {
  chosen = tab;
  redraw();
}

function isTyping() {
  const written = "input:not(:placeholder-shown), textarea[required]:not(:placeholder-shown)";
  return document.querySelector(`.hit-list form:focus-within :is(${written})`) !== null;
}
