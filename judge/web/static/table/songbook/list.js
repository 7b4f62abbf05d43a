// The search box, and the songs that fit it.

/** @import { Entry } from "./api.js" */
import { button } from "../../shared/controls.js";
import { counted } from "../../shared/counted.js";
import { h } from "../../shared/dom.js";
import * as api from "./api.js";
import { attempt, focus, page, show } from "./page.js";

const TYPING_MS = 200;
const MANY = 10; // a search that finds so many may have left some out

/** @type {{ query: string, songs: Entry[], has_more: boolean, isExtended?: boolean } | null} */
let listed = null;
let [typed, typingTimer, lastAsked] = ["", 0, 0];

export async function reload() {
  const [query, asked] = [typed.trim(), ++lastAsked];
  const found = await api.list({ q: query });
  if (asked !== lastAsked) return;
  listed = { query, ...found };
  page.redraw();
}

/** Without asking again, which would lose the place in a long list. @param {number} id */
export function unlist(id) {
  if (listed) listed = { ...listed, songs: listed.songs.filter((song) => song.id !== id) };
  if (page.summary) page.summary.count--;
}

export function forgetList() {
  listed = null;
}

/** New songs would move the one that someone is about to choose. */
export function isInUse() {
  const list = document.querySelector(".songbook .found");
  const isPointedAt = list?.querySelector("button:hover, button:focus");
  return Boolean(listed?.query || listed?.isExtended || list?.scrollTop || isPointedAt);
}

export function songList() {
  const box = {
    type: "search",
    "aria-label": "Search the songbook",
    placeholder: "Search by title, artist or lyric",
    maxlength: 200,
    autocomplete: "off",
    value: typed,
    oninput,
  };
  return h(
    "section.songs",
    { "aria-label": "Songs" },
    h("input", box),
    h("p.count.quiet", { role: page.summary?.is_fetching && !listed?.query ? null : "status" }, heading()),
    h(
      "div.found",
      { key: listed?.query },
      listed?.songs.length ? h("ul", listed.songs.map(row)) : listed && nothing(listed.query),
      listed?.has_more && button("Show more", () => attempt(showMore), { class: "more" }),
    ),
  );
}

/** @param {{ target: HTMLInputElement }} event */
function oninput({ target }) {
  typed = target.value;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => attempt(reload), TYPING_MS);
}

function heading() {
  const found = listed?.songs.length ?? 0;
  if (listed?.query) return found < MANY ? `Found ${counted(found, "song")}` : `The ${found} closest songs`;
  const count = page.summary?.count;
  return count === undefined ? "Opening…" : `${counted(count, "song")}${count > 1 ? ", newest first" : ""}`;
}

/** @param {string} query */
function nothing(query) {
  const text = query
    ? "No song fits. Try other words, or add it."
    : "No songs yet. Fetch the best-known ones, or add your own.";
  return h("p.nothing.quiet", text);
}

/** @param {Entry} song */
function row({ id, title, artist, line, is_taught }) {
  const label = [
    h("b", h("bdi", title)),
    artist && h("span", h("bdi", artist)),
    line && h("span", is_taught && "Taught: ", h("q", h("bdi", line))),
  ];
  const isOpen = typeof page.pane === "object" && page.pane.id === id;
  const open = () => attempt(async () => show(await api.read(id)));
  return h("li", { key: id }, button(label, open, { "data-song": id, "aria-current": isOpen || null }));
}

async function showMore() {
  const before = listed;
  if (!before) return;
  const { songs, has_more } = await api.list({ before: String(before.songs.at(-1)?.id) });
  if (listed !== before) return;
  listed = { ...before, songs: [...before.songs, ...songs], has_more, isExtended: true };
  page.redraw();
  focus(`[data-song="${songs[0]?.id}"]`);
}
