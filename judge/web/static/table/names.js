// The list of who is playing, as it is being typed.

/** @import { Context } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { PAWNS, pawn } from "../shared/pawns.js";

/** @typedef {{ name: string, pawn: number }} Seat */

const FEWEST = 3;
const DRAFT = "seats"; // in sessionStorage, so that a reload loses no typing

/** @type {Seat[] | null} */
let seats = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");

export function chosenSides() {
  return (seats ?? []).filter((seat) => seat.name.trim());
}

/** @param {Context} context */
export function nameList({ state, redraw }) {
  seats ??= state.last_sides.map((name, number) => ({ name, pawn: number }));
  const rows = seats;
  // There is always an empty row to type in, so adding a player takes no tap.
  while (rows.length < FEWEST || (rows.length < PAWNS.length && rows.at(-1)?.name.trim())) {
    rows.push({ name: "", pawn: PAWNS.findIndex((_, number) => rows.every((seat) => seat.pawn !== number)) });
  }

  function save() {
    sessionStorage.setItem(DRAFT, JSON.stringify(rows));
    redraw();
  }

  /** @param {Seat} seat @param {number} place */
  function row(seat, place) {
    const label = `Player ${place + 1}`;
    const input = {
      "aria-label": label,
      placeholder: place < FEWEST ? label : "Anyone else?",
      value: seat.name,
      maxlength: 560,
      autocomplete: "off",
      dir: "auto",
      onmount: (/** @type {HTMLElement} */ box) => place === 0 && !seat.name && box.focus(),
      /** @param {Event & { target: HTMLInputElement }} event */
      oninput(event) {
        seat.name = event.target.value;
        save();
      },
      onkeydown: toNextName,
    };
    const nextPawn = () => {
      takeNextPawn(seat, rows);
      save();
    };
    const remove = () => {
      rows.splice(place, 1);
      save();
    };
    const pawnLabel = `${label} is the ${PAWNS[seat.pawn]?.name}. Change pawn`;
    return h(
      "li",
      button(pawn(seat.pawn), nextPawn, { "aria-label": pawnLabel, "data-repeats": true, class: "piece" }),
      h("input", input),
      seat.name && button(icon("no"), remove, { "aria-label": `Remove ${seat.name}`, class: "remove" }),
    );
  }

  return h("ol.names", rows.map(row));
}

/** It skips those of named players, and swaps with an empty row. @param {Seat} seat @param {Seat[]} rows */
function takeNextPawn(seat, rows) {
  const following = PAWNS.map((_, step) => (seat.pawn + step + 1) % PAWNS.length);
  const isFree = (/** @type {number} */ number) => !rows.some((each) => each.pawn === number && each.name);
  const next = following.find(isFree) ?? following[0] ?? 0;
  for (const other of rows.filter((each) => each.pawn === next)) other.pawn = seat.pawn;
  seat.pawn = next;
}

/** Enter after a name goes to the next row. In an empty row it starts the game. @param {KeyboardEvent} event */
function toNextName(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const next = input.closest("li")?.nextElementSibling?.querySelector("input");
  if (event.key === "Enter" && !event.isComposing && input.value.trim() && next) {
    event.preventDefault();
    next.focus();
  }
}
