// The list of who is playing, as it is being typed.

/** @import { GameName } from "../shared/protocol.d.ts" */
/** @import { Context } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { PAWNS, pawn } from "../shared/pawns.js";

/** @typedef {{ name: string, pawn: number, members?: string }} Seat */

const TABLES = {
  songs: { fewest: 3, pawns: [...PAWNS.keys()], side: "Player", more: "Anyone else?" },
  chips: { fewest: 2, pawns: [0, 2, 3, 1], side: "Team", more: "Another team?" },
};
const FIRST_TEAMS = ["Reds", "Blues"];
const DRAFT = "sides"; // in sessionStorage, so that a reload loses no typing

/** @type {Partial<Record<GameName, Seat[]>>} */
const drafts = JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}");

/** @param {GameName} game */
export function chosenSides(game) {
  const filled = (drafts[game] ?? []).filter((seat) => seat.name.trim() || seat.members?.trim());
  return filled.map(({ name, pawn, members = "" }) => {
    const each = members.split(/[,，、،+]/).filter((member) => member.trim());
    return { name: each.length ? `${name}=${each.join("+")}` : name, pawn };
  });
}

/** @param {string[]} last the sides of the last such game @param {GameName} game @returns {Seat[]} */
function firstDraft(last, game) {
  if (game === "songs") return last.map((name, pawn) => ({ name, pawn }));
  return (last.length ? last : FIRST_TEAMS).map((side, place) => {
    const [name = "", ...members] = side.split("=");
    return { name, pawn: TABLES.chips.pawns[place] ?? 0, members: members.join("=").replaceAll("+", ", ") };
  });
}

/** @param {Context} context @param {GameName} game */
export function nameList({ state, redraw }, game) {
  const { fewest, pawns, side, more } = TABLES[game];
  drafts[game] ??= firstDraft(state.last_sides[game], game);
  const rows = drafts[game];
  // There is always an empty row to type in, so adding a player takes no tap.
  while (rows.length < fewest || (rows.length < pawns.length && rows.at(-1)?.name.trim())) {
    rows.push({ name: "", pawn: pawns.find((number) => rows.every((seat) => seat.pawn !== number)) ?? 0 });
  }

  function save() {
    sessionStorage.setItem(DRAFT, JSON.stringify(drafts));
    redraw();
  }

  /** @param {Seat} seat @param {number} place */
  function row(seat, place) {
    const label = `${side} ${place + 1}`;
    /** @param {"name" | "members"} field @param {object} props */
    const box = (field, props) =>
      h("input", {
        value: seat[field] ?? "",
        autocomplete: "off",
        dir: "auto",
        /** @param {Event & { target: HTMLInputElement }} event */
        oninput(event) {
          seat[field] = event.target.value;
          save();
        },
        onkeydown: toNextName,
        ...props,
      });
    const name = box("name", {
      "aria-label": label,
      placeholder: place < fewest ? label : more,
      maxlength: game === "chips" ? 60 : 560,
      onmount: (/** @type {HTMLElement} */ input) =>
        place === 0 && !seat.name && !isChoosing() && input.focus(),
    });
    const members = {
      "aria-label": `Members of team ${place + 1}`,
      placeholder: "Members: Ann, Bo (optional)",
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
      name,
      game === "chips" && box("members", { ...members, class: "members", maxlength: 530 }),
      seat.name && button(icon("no"), remove, { "aria-label": `Remove ${seat.name}`, class: "remove" }),
    );
  }

  return h(`ol.names.for-${game}`, { key: game }, rows.map(row));
}

/** Arrow keys go from one game to the other, and must not lose their place. */
function isChoosing() {
  return document.activeElement?.matches("[type=radio]");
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
