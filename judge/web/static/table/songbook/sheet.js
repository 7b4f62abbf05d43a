// One song's words, and taking it out of the songbook.

/** @import { Sheet } from "./api.js" */
import { button, icon } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import * as api from "./api.js";
import { unlist } from "./list.js";
import { attempt, focus, page, quoted, show, showAdded } from "./page.js";

/** @param {Sheet} song */
export function sheet(song) {
  const { id, title, artist, year, source, lyrics, is_taught } = song;
  const credit = [artist && h("bdi", artist), artist && year && ", ", year];
  const origin = is_taught ? "A line that was taught at the table" : source && ["Source: ", h("bdi", source)];
  function back() {
    show("adding");
    focus(`[data-song="${id}"]`);
  }
  return h(
    "article.pane.sheet",
    { key: id },
    h(
      "div.top",
      h("div", h("h3", { tabindex: -1 }, h("bdi", title)), h("p.quiet", credit)),
      button([icon("undo"), "Back"], back),
    ),
    h(
      "section.words",
      { tabindex: 0, "aria-label": "Lyrics" },
      lyrics.split("\n\n").map((verse) =>
        h(
          "p",
          verse.split("\n").map((line) => h("span", { dir: "auto" }, line)),
        ),
      ),
    ),
    h(
      "div.bottom",
      h("p.quiet", origin),
      button("Remove this song", () => attempt(() => remove(id)), { class: "remove" }),
    ),
  );
}

/** @param {number} id */
async function remove(id) {
  const song = await api.remove(id);
  const undo = () => attempt(async () => showAdded(await api.restore(id), { verb: "Put back" }));
  page.news = { kind: "done", text: `Removed ${quoted(song)}.`, undo };
  unlist(id);
  show("adding", ".undo");
}
