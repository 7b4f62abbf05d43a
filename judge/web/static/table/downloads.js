// What is on its way: the models, and lyrics.

/** @import { Context } from "./context.d.ts" */
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @param {Context} context */
export function lyricsOffer({ state, send }) {
  /** @param {string} value */
  const answer = (value) => () => send({ type: "setting", name: "fetch_lyrics", value });
  return (
    state.asks_about_lyrics &&
    h(
      "section.panel.stack",
      h("h2", "Fetch lyrics?"),
      h(
        "p",
        "I need them to know real songs. They come from lrclib.net while you play. It is sent only titles and artists, never sound.",
      ),
      h(
        "div.row",
        button("Yes, fetch lyrics", answer("on"), { class: "main" }),
        button("No thanks", answer("off")),
      ),
    )
  );
}

/** @param {Context} context */
export function downloads({ state: { download, fetching, fetch_has_failed, is_ready } }) {
  const model = is_ready ? "Downloading sharper ears" : "Downloading my ears, once only";
  return [
    download && progress(`${model}: ${Math.round(download.share * 100)}%`, download.share),
    !download && !is_ready && h("p.quiet", "Warming up…"),
    fetch_has_failed && h("p.notice", "Lyrics could not be fetched. The Songbook says why."),
    fetching &&
      progress(`Fetching lyrics: ${fetching[0]} of ${fetching[1]}`, fetching[0] / (fetching[1] || 1)),
  ];
}

/** @param {string} label @param {number} share */
function progress(label, share) {
  return h("label.download.quiet", label, h("progress", { value: share.toFixed(3) }));
}
