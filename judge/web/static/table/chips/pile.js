// Beside the stage: the dice, the chips that are being played for, and the stack.

/** @import { ChipGame, Turn } from "../../shared/chip-protocol.d.ts" */
import { CATEGORIES, COLOURS, chipWithPoints, worth } from "../../shared/chips.js";
import { h } from "../../shared/dom.js";
import { die } from "../dice.js";

const TALLEST = 40; // chips; a larger deck is drawn to scale
const THICK = 7.5;
const RX = 62;
const RY = 17;

/** @param {ChipGame} game */
export function pile(game) {
  return h("section.pile", { "aria-label": "The chips" }, game.turn && stake(game, game.turn), stack(game));
}

/** @param {ChipGame} game @param {Turn} turn */
function stake({ round }, { roll, colour, chips, points }) {
  const dice = { role: "img", "aria-label": `The dice show ${roll} and ${colour}` };
  return h(
    "div.stake",
    { key: round },
    h("div.both-dice", dice, die(roll), colourDie(colour)),
    h("div.taken", { "aria-hidden": true }, chips.map(chipWithPoints)),
    h("p", h("span.unseen", "Playing for "), worth({ chips: chips.length, points })),
  );
}

/** @param {string} colour */
function colourDie(colour) {
  return h(
    "svg.die.colour",
    { viewBox: "-52 -54 104 108", "aria-hidden": true },
    h("path", { d: "M0-52L46-26V26L0 52-46 26V-26z", fill: COLOURS[colour] }),
    h("path.facets", { d: "M0-52L46-26V26L0 52-46 26V-26zM0-52L-46 26H46z", "fill-rule": "evenodd" }),
    h("text", { y: 19 }, colour),
  );
}

/** At the end, the winner's. Its colours are for show: the chips lie face down. @param {ChipGame} game */
function stack({ stack, all_chips, sides, winners }) {
  const winner = sides.find((side) => winners.includes(side.name));
  const count = winner?.chips ?? stack;
  const height = Math.ceil(count * Math.min(1, TALLEST / all_chips));
  const colours = Object.values(CATEGORIES).map((each) => each.colour);
  const layers = Array.from({ length: height }, (_, level) =>
    h(
      "g",
      {
        transform: `translate(${(((level * 7) % 5) - 2) * 1.6} ${-THICK * (level + 1)})`,
        fill: colours[(level * level + level * 3 + Math.floor(level / 4)) % colours.length],
      },
      h("path", { d: `M${-RX} 0v${THICK}a${RX} ${RY} 0 0 0 ${2 * RX} 0V0z` }),
      h("ellipse", { rx: RX, ry: RY }),
      level === height - 1 && h("ellipse.inlay", { rx: RX * 0.72, ry: RY * 0.66 }),
    ),
  );
  const top = -THICK * TALLEST - RY - 2;
  return h(
    "div.stack-of-chips",
    h(
      "svg",
      { viewBox: `-90 ${top} 180 ${RY + 12 - top}`, preserveAspectRatio: "xMidYMax", "aria-hidden": true },
      h("ellipse.mat", { rx: 86, ry: RY + 9 }),
      layers,
    ),
    h("p", h("b", count), winner ? " to the winner" : " in the stack"),
  );
}
