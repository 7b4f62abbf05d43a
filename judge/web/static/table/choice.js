// Which of the two games is being set up, and how it goes.

/** @import { GameName, HostState } from "../shared/protocol.d.ts" */
/** @import { Context } from "./context.d.ts" */
import { icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const CHOSEN = "kind"; // in sessionStorage, so that a reload remembers it
const GAMES = /** @type {const} */ ([
  ["songs", "note", "The song game"],
  ["chips", "chip", "The chip game"],
]);

/** So that the next set-up is for the same game. @param {HostState} state */
export function rememberGame({ game }) {
  if (game) sessionStorage.setItem(CHOSEN, game.kind);
}

/** @param {HostState} state @returns {GameName} */
export function chosenGame({ first_game }) {
  return GAMES.find(([name]) => name === sessionStorage.getItem(CHOSEN))?.[0] ?? first_game;
}

/** @param {Context} context */
function gameChoice({ state, redraw }) {
  const choices = GAMES.map(([name, sign, title]) => {
    function onchange() {
      sessionStorage.setItem(CHOSEN, name);
      redraw();
    }
    const checked = name === chosenGame(state);
    return h("label", h("input", { type: "radio", name: "game", checked, onchange }), icon(sign), title);
  });
  return h("div.game-choice", { role: "radiogroup", "aria-label": "The game" }, choices);
}

/** @param {Context} context */
export function howItGoes(context) {
  const isChips = chosenGame(context.state) === "chips";
  const steps = isChips
    ? [
        h("li", "One of your team ", h("b", "acts, hums or describes"), " a secret."),
        h("li", "Guess it ", h("b", "before the top falls"), " to win the chips."),
        h("li", "Miss, and another team ", h("b", "can steal!")),
      ]
    : [
        h("li", "One of you says ", h("b", "“The trigger word is moon.”")),
        h("li", "The rest race to ", h("b", "sing five words"), " of a real song with it."),
        h("li", "First to sing rolls the dice. ", h("b", "No song twice!")),
      ];
  return h("section.panel.stack.games", gameChoice(context), h("ol.steps", steps));
}
