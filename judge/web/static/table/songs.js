// The song game's part of the table screen.

/** @import { Layout, Playing } from "./context.d.ts" */
import { h } from "../shared/dom.js";
import { board } from "./board.js";
import { ending } from "./ending.js";
import { panelButton } from "./panels.js";
import { photoFinish } from "./photo-finish.js";
import { latelyUsed, playlist, playlistLinks } from "./playlist.js";
import { sides } from "./sides.js";
import { play, stageOf } from "./stage.js";

/** @param {Playing} context @returns {Layout} */
export function songLayout(context) {
  const { game } = context;
  return {
    mood: { "data-stage": game.phase === "over" ? null : game.stage },
    stage: stageOf(context, game.dispute ? photoFinish : game.winners.length ? songEnding : play),
    left: board(context),
    right: [sides(game), latelyUsed(context)],
    button: panelButton("used", context, `Used songs: ${game.used.length}`),
  };
}

/** @param {Playing} context */
function songEnding(context) {
  const title = h("div.row", h("h3", "The playlist"), playlistLinks());
  return ending(context, h("section.panel", title, playlist(context)));
}
