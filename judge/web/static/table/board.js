// The board, and the pawns that hop along it.

/** @import { Game } from "../shared/protocol.d.ts" */
/** @import { Point } from "./clef.js" */
/** @import { Playing } from "./context.d.ts" */
import { h } from "../shared/dom.js";
import { figure } from "../shared/pawns.js";
import { CLEF, spaces } from "./clef.js";
import { Hopping } from "./hopping.js";

const WIDEST_SPACE = 16;
const STAFF = [300, 400, 500, 600, 700];

/** @type {ReturnType<typeof layOut> | undefined} */
let laid;

/** @param {Playing} context */
export function board({ game, state, redraw }) {
  const id = `${state.game_id} ${game.finish}`;
  if (laid?.id !== id) laid = layOut(id, game);
  const { points, drawing, hopping } = laid;
  const shown = hopping.toward(game.sides, redraw);
  const pawns = game.sides.map((side) => {
    const position = shown.get(side.name) ?? 0;
    const sharing = game.sides.filter((other) => shown.get(other.name) === position);
    const { x, y } = beside(points[position], sharing.indexOf(side), sharing.length);
    const size = sharing.length > 4 ? 0.85 : sharing.length > 1 ? 1.1 : 1.5;
    const style = { transform: `translate(${x}px, ${y}px) scale(${size})` };
    return h("g.piece", { key: side.name, style }, figure(side.pawn));
  });
  const label = `The board: a treble clef of ${game.finish} spaces`;
  return h(
    "svg.board",
    { viewBox: "0 -12 420 850", role: "img", "aria-label": label },
    drawing,
    h("g", pawns),
  );
}

/** @param {string} id @param {Game} game */
function layOut(id, { finish, clefs }) {
  const points = spaces(finish, clefs);
  const radius = Math.min(WIDEST_SPACE, 950 / finish);
  const dots = points.map(({ x, y }, step) => {
    const place = { transform: `translate(${x} ${y})` };
    if (step === 0 || step === finish) {
      return h("g.end", place, h("circle", { r: 36 }), h("text", step ? "FINISH" : "START"));
    }
    if (!clefs.includes(step)) return h("circle.space", { ...place, r: radius });
    const sign = h("path", { d: CLEF, transform: "scale(0.04) translate(-210 -410)" });
    return h("g.clef", place, h("circle", { r: 21 }), sign);
  });
  const drawing = h(
    "g",
    h("path.staff", { d: STAFF.map((y) => `M0 ${y}H420`).join("") }),
    h("path.rim", { d: CLEF }),
    h("path.track", { d: CLEF }),
    dots.toSorted((a, b) => a.name.localeCompare(b.name)), // circles first, under the larger spaces
  );
  return { id, points, drawing, hopping: new Hopping() };
}

/** Pawns on one space stand round it. @param {Point | undefined} space @param {number} place @param {number} count */
function beside(space, place, count) {
  const reach = count === 1 ? 0 : 14 + count * 4;
  const angle = Math.PI * (1 + (2 * place) / count);
  return { x: (space?.x ?? 0) + reach * Math.cos(angle), y: (space?.y ?? 0) + reach * Math.sin(angle) };
}
