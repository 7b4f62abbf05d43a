// The ten singers. Each has a shape of its own, so none is told from another by colour alone.

/** @import { Player } from "./protocol.d.ts" */
import { h } from "./dom.js";

export const PAWNS = [
  {
    name: "red heart",
    colour: "#ff6b7a",
    shape: "M0 19C-26 2-22-18-9-18c4 0 7 2 9 6 2-4 5-6 9-6 13 0 17 20-9 37z",
  },
  { name: "yellow star", colour: "#ffd84d", shape: "M0-21l8 12 13 4-8 11v14L0 15l-13 5V6l-8-11 13-4z" },
  { name: "blue drop", colour: "#5cc8ff", shape: "M0-22C8-12 17-6 17 4a17 16 0 0 1-34 0c0-10 9-16 17-26z" },
  {
    name: "green square",
    colour: "#6fe39a",
    shape: "M-12-17h24q5 0 5 5v24q0 5-5 5h-24q-5 0-5-5v-24q0-5 5-5z",
  },
  { name: "orange cat", colour: "#ffa24d", shape: "M-18-20l12 7H6l12-7V3a18 16 0 0 1-36 0z" },
  { name: "purple diamond", colour: "#c79bff", shape: "M0-22L22 0 0 22-22 0z" },
  { name: "white ghost", colour: "#f4f1ff", shape: "M-17-3a17 17 0 0 1 34 0v23l-8-5-9 5-9-5-8 5z" },
  {
    name: "pink flower",
    colour: "#ff9ee0",
    shape: "M-8-11a8 9 0 0 1 16 0 8 8 0 0 1 6 15A8 8 0 0 1 0 15 8 8 0 0 1-14 4a8 8 0 0 1 6-15z",
  },
  { name: "teal triangle", colour: "#3fdcd0", shape: "M0-22l22 39h-44z" },
  { name: "lime ball", colour: "#cdf05a", shape: "M0-19a19 19 0 0 1 0 38 19 19 0 0 1 0-38z" },
];

/** For use inside a drawing: 44 units across, round the origin. @param {number} number */
export function figure(number) {
  return h(
    "g.figure",
    h("path.body", { d: PAWNS[number]?.shape, fill: PAWNS[number]?.colour }),
    h("circle", { cx: -5.5, cy: -2, r: 2.2 }),
    h("circle", { cx: 5.5, cy: -2, r: 2.2 }),
    h("ellipse", { cy: 6.5, rx: 3, ry: 3.8 }),
  );
}

/** @param {number} number */
export function pawn(number) {
  return h("svg.pawn", { viewBox: "-24 -24 48 48", "aria-hidden": true }, figure(number));
}

/**
 * A side's pawn and name. One that has left has only its name.
 * @param {Player[]} sides @param {string} name @param {string} [label] in place of the name
 */
export function named(sides, name, label = name) {
  const side = sides.find((each) => each.name === name);
  return h("span.named", side ? pawn(side.pawn) : null, h("bdi", label));
}
