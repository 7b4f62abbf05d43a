// Where pawns are drawn, which follows where they are one space at a time.

/** @import { Side } from "../shared/protocol.d.ts" */

const DICE_MS = 900; // a pawn waits for the dice to settle
const HOP_MS = 150;

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Hopping {
  /** @type {Map<string, number>} */
  #shown = new Map();
  /** @type {Side[]} */
  #sides = [];
  #timer = 0;

  /** @param {Side[]} sides @param {() => void} redraw called after each hop */
  toward(sides, redraw) {
    this.#sides = sides;
    for (const { name, position } of sides) {
      if (!this.#shown.has(name) || prefersStill.matches || document.hidden) this.#shown.set(name, position);
    }
    this.#hopAfter(DICE_MS, redraw);
    return this.#shown;
  }

  /** @param {number} waitMs @param {() => void} redraw */
  #hopAfter(waitMs, redraw) {
    if (this.#timer || this.#sides.every(({ name, position }) => this.#shown.get(name) === position)) return;
    this.#timer = setTimeout(() => {
      for (const { name, position } of this.#sides) {
        const at = this.#shown.get(name) ?? position;
        this.#shown.set(name, at + Math.sign(position - at));
      }
      this.#timer = 0;
      this.#hopAfter(HOP_MS, redraw);
      redraw();
    }, waitMs);
  }
}
