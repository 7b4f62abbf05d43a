// The pages that open over the screen.

/** @import { Context, PanelName } from "./context.d.ts" */
/** @import { Child } from "../shared/dom.js" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { invitation } from "./invitation.js";
import { playlist, playlistLinks } from "./playlist.js";
import { houseRules } from "./rules.js";
import { songbook } from "./songbook/songbook.js";
import { tableMenu } from "./table-menu.js";
import { voices } from "./voices.js";

/** @type {Record<PanelName, [title: string, icon: Parameters<typeof icon>[0], draw: (context: Context) => Child]>} */
const PANELS = {
  used: ["Used songs", "note", usedSongs],
  phones: ["Phones", "phone", invitation],
  songbook: ["Songbook", "book", songbook],
  rules: ["House rules", "menu", houseRules],
  voices: ["Voices", "microphone", voices],
  table: ["Menu", "menu", tableMenu],
};

/** @param {Context} context */
function usedSongs(context) {
  const { game } = context.state;
  return (
    game?.kind === "songs" && h("div.stack", playlist({ ...context, game }), h("div.row", playlistLinks()))
  );
}

/** @param {PanelName} name @param {Context} context */
export function panelButton(name, { state, send, openPanel }, label = PANELS[name][0]) {
  return button([icon(PANELS[name][1]), label], () => {
    openPanel(name);
    if (name === "phones" && !state.phones) send({ type: "phones", yes: true });
  });
}

/** @param {PanelName} name @param {Context} context */
export function panel(name, context) {
  const [title, , draw] = PANELS[name];
  const dialog = {
    key: name,
    "aria-labelledby": "panel-title",
    onmount: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: () => context.openPanel(null),
  };
  // Closing it by its own method gives the focus back to the button that opened it.
  const close = button([icon("no"), "Close"], () => document.querySelector("dialog")?.close());
  return h(
    `dialog.${name}-panel`,
    dialog,
    h("header", h("h2", { id: "panel-title" }, title), close),
    h("div.contents", draw(context)),
  );
}
