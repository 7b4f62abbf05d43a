// A game's screen: its pieces, the stage and the sides, between the controls and what to do next.

/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Layout, Playing } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { chipLayout } from "./chips/screen.js";
import { downloads } from "./downloads.js";
import { hearingSign } from "./microphone.js";
import { panelButton } from "./panels.js";
import { hasSound } from "./rules.js";
import { songLayout } from "./songs.js";

/** @param {Playing<AnyGame>} context */
export function gameScreen(context) {
  const { game, state } = context;
  const layout = game.kind === "chips" ? chipLayout({ ...context, game }) : songLayout({ ...context, game });
  return h(
    "div.game",
    { key: `game ${state.game_id}`, ...layout.mood },
    h("header", h("h1", game.headline), controls(context, layout)),
    h(
      "main",
      layout.stage,
      h("div.board-side", layout.left),
      h("div.sides-side", layout.right, h("div.arriving", downloads(context))),
    ),
    h(
      "footer",
      h("div", { role: "status" }, h("p.notice", state.notice), h("p.next-step", game.next_step)),
      hearingSign(context),
    ),
  );
}

/** @param {Playing<AnyGame>} context @param {Layout} layout */
function controls(context, layout) {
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
    layout.button,
    panelButton("phones", context),
    panelButton("songbook", context),
    panelButton("table", context),
  );
}
