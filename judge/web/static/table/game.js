// A game's screen: the board, the stage and the sides, between the controls and what to do next.

/** @import { Playing } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { board } from "./board.js";
import { downloads } from "./downloads.js";
import { hearingSign } from "./microphone.js";
import { panelButton } from "./panels.js";
import { latelyUsed } from "./playlist.js";
import { hasSound } from "./rules.js";
import { sides } from "./sides.js";
import { stage } from "./stage.js";

/** @param {Playing} context */
export function gameScreen(context) {
  const { game, state } = context;
  return h(
    "div.game",
    { key: `game ${state.game_id}`, "data-stage": game.phase === "over" ? null : game.stage },
    h("header", h("h1", game.headline), controls(context)),
    h(
      "main",
      stage(context),
      h("div.board-side", board(context)),
      h("div.sides-side", sides(game), latelyUsed(context), h("div.arriving", downloads(context))),
    ),
    h(
      "footer",
      h("div", { role: "status" }, h("p.notice", state.notice), h("p.next-step", game.next_step)),
      hearingSign(context),
    ),
  );
}

/** @param {Playing} context */
function controls(context) {
  const { game, state, send } = context;
  const isMuted = !hasSound(state);
  const toggleSound = () => send({ type: "setting", name: "sound", value: isMuted ? "on" : "off" });
  /** @param {string} label */
  const titled = (label) => ({ "aria-label": label, title: label });
  return h(
    "nav.row",
    { "aria-label": "Controls" },
    button([icon("undo"), "Undo"], () => send({ type: "undo" })),
    button(icon("redo"), () => send({ type: "redo" }), titled("Redo")),
    game.is_paused
      ? button([icon("play"), "Resume"], () => send({ type: "resume" }))
      : button([icon("pause"), "Pause"], () => send({ type: "pause" }), { disabled: game.phase === "over" }),
    button(icon(isMuted ? "muted" : "sound"), toggleSound, titled(isMuted ? "Unmute" : "Mute")),
    panelButton("used", context, `Used songs: ${game.used.length}`),
    panelButton("phones", context),
    panelButton("songbook", context),
    panelButton("table", context),
  );
}
