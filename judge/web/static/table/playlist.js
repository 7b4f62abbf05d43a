// The songs that have been used, each of which can be heard again.

/** @import { Playing } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";

/** @param {Playing} context */
export function playlist({ game, send }) {
  const rows = game.used.map(({ attempt, title, artist, side, round }) =>
    h(
      "li",
      button(icon("play"), () => send({ type: "play_take", number: attempt }), {
        "aria-label": `Hear ${title}`,
      }),
      h("span.song", h("b", title), h("small.quiet", [artist, `round ${round}`].filter(Boolean).join(" · "))),
      side && named(game.sides, side),
    ),
  );
  return rows.length
    ? h("ol.playlist", { "aria-label": "Used songs" }, rows)
    : h("p.quiet", "No song has been used.");
}

/** The latest first, as many as there is room for. @param {Playing} context */
export function latelyUsed({ game }) {
  const titles = game.used.toReversed().map(({ attempt, title }) => h("p", { key: attempt }, title));
  return h(
    "div.lately",
    { "aria-hidden": true },
    titles.length > 0 && game.phase !== "over" && h("div", h("b", "Used up"), titles[0]),
    game.phase !== "over" && titles.slice(1),
  );
}

export function playlistLinks() {
  return [
    h("a.button", { href: "/playlist.txt", download: true }, "Save as text"),
    h("a.button", { href: "/playlist.csv", download: true }, "Save as CSV"),
  ];
}
