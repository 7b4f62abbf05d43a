// The phone's page: it joins the judge, and draws whatever is happening.

/** @import { AnyGame, PhoneState } from "../shared/protocol.d.ts" */
/** @import { Table } from "./screen.js" */
import { stayAwake } from "../shared/awake.js";
import { CATEGORIES } from "../shared/chips.js";
import { connect } from "../shared/connection.js";
import { h, render } from "../shared/dom.js";
import { noteSpokenWord } from "./calling.js";
import { hitList } from "./hit-list.js";
import { isGone, lobby, onLink, trouble } from "./link.js";
import { moment } from "./moment.js";
import { drawWith } from "./redraw.js";
import { banner, scores } from "./scores.js";
import { framed, isSongs } from "./screen.js";
import { seatPicker, socketPath } from "./seat.js";
import { openTab, tabs, tabsFor } from "./tabs.js";
import { tell } from "./voice.js";

const SETTLE_MS = 350; // a thumb that was already on its way meant the screen before

const root = /** @type {HTMLElement} */ (document.getElementById("phone"));

/** @type {PhoneState | null} */
let state = null;
let [shown, settling] = ["", 0];

const send = connect(socketPath, { onState, onLink, isGone });
drawWith(draw);

/** @param {PhoneState} next */
function onState(next) {
  state = next;
  const table = seated();
  if (table && isSongs(table)) noteSpokenWord(table);
  stayAwake(table !== null && table.game.phase !== "over");
  draw();
  tell(next.events);
}

/** @returns {Table<AnyGame> | null} */
function seated() {
  if (!state?.game) return null;
  const { game, game_id, events, seen, you, member, gives_clues: givesClues } = state;
  const me = game.sides.find((side) => side.name === you);
  if (!me || (game.kind === "chips" && me.members.length && !member)) return null;
  return { game, me, member, givesClues, seen, turn: `${game_id} ${game.round}`, events, send };
}

function draw() {
  const fault = trouble();
  const [game, table] = fault ? [] : [state?.game, seated()];
  const outside = game
    ? seatPicker(game, state?.free_seats ?? [], state?.you ?? null, send)
    : (fault ?? lobby(state !== null));
  const screen = table ? moment(table) : outside;
  const offered = tabsFor(game, Boolean(table));
  const tab = openTab(screen, table?.turn ?? "", offered);
  const style = {
    "--accent": game?.kind === "chips" && game.turn ? CATEGORIES[game.turn.category].colour : null,
  };
  const focused = document.activeElement;
  render(
    root,
    table && banner(table),
    h(
      "main",
      (!game || tab === "Play") &&
        h("div.play", { key: screen.key, class: !game && "outside", style }, framed(screen)),
      // Only hidden, so that a half-typed word is still there after the race.
      h("div.hit-list.page", { hidden: !!game && tab !== "Hit-list" }, hitList(fault ? null : send)),
      table && tab === "Scores" && h("div.page", scores(table)),
    ),
    tabs(screen, offered),
  );
  const view = !game || tab === "Play" ? screen.key : tab;
  if (view !== shown) arrive(view);
  if (focused instanceof HTMLElement && (!focused.isConnected || focused.closest("[hidden]"))) {
    /** @type {HTMLElement | null} */ (root.querySelector("main > :not([hidden]) h1"))?.focus({
      preventScroll: true,
    });
  }
}

/** @param {string} view */
function arrive(view) {
  shown = view;
  scrollTo(0, 0);
  root.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => root.classList.remove("settling"), SETTLE_MS);
}
