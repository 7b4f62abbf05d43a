// The board's shape: a treble clef, from Start in the curl to Finish in the tail.

/** @typedef {{ x: number, y: number }} Point */

// Each stretch ends where the path crosses itself, so that both passes share one space.
const STRETCHES = [
  "M168 548C130 500 165 420 236 414",
  "C325 406 385 470 378 540C372 595 325 632 268 642",
  "C140 664 42 590 42 480C42 375 125 315 208 250",
  "C275 200 345 155 338 85C334 42 300 18 266 22C195 32 184 120 208 250",
  "L236 414",
  "L268 642",
  "L278 712C286 770 245 802 200 802C160 802 125 785 108 745",
];

export const CLEF = STRETCHES.join("");

/** Where each space lies, from 0 to `finish`. @param {number} finish @param {number[]} clefs @returns {Point[]} */
export function spaces(finish, clefs) {
  const whole = pathOf(CLEF);
  const ends = STRETCHES.map((_, last) => pathOf(STRETCHES.slice(0, last + 1).join("")).getTotalLength());
  const marks = ends.map((length) => ({
    length,
    step: stepAt((length / whole.getTotalLength()) * finish, clefs),
  }));
  const hasRoom = marks.every((mark, place) => mark.step > (marks[place - 1]?.step ?? 0));
  const anchors = [{ length: 0, step: 0 }, ...(hasRoom ? marks : marks.slice(-1))];
  return anchors.flatMap((to, place) => {
    const from = anchors[place - 1];
    if (!from) return [whole.getPointAtLength(0)];
    const stride = (to.length - from.length) / (to.step - from.step);
    return Array.from({ length: to.step - from.step }, (_, step) =>
      whole.getPointAtLength(from.length + stride * (step + 1)),
    );
  });
}

/** A crossing is never a clef space, which would hold for one pass only. @param {number} exact @param {number[]} clefs */
function stepAt(exact, clefs) {
  const nearest = Math.round(exact);
  return clefs.includes(nearest) ? nearest + (exact < nearest ? -1 : 1) : nearest;
}

/** @param {string} outline */
function pathOf(outline) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", outline);
  return path;
}
