// The songbook page: the list of songs, and beside it a song's words or the ways to add one.

/** @import { HostState, Send } from "../../shared/protocol.d.ts" */
import { h } from "../../shared/dom.js";
import * as api from "./api.js";
import { fetchSwitch } from "./fetching.js";
import { chooseFiles } from "./files.js";
import { forgetList, isInUse, reload, songList } from "./list.js";
import { nameForm } from "./naming.js";
import { newsStrip } from "./news.js";
import { attempt, page } from "./page.js";
import { pasteButton, pasteForm } from "./pasting.js";
import { sheet } from "./sheet.js";

const LOOK_MS = 2000; // songs also come from a fetch, a dispute or the command line

let listedEdition = "";
/** @type {string | undefined} */
let family;

page.refresh = () =>
  attempt(async () => {
    page.summary = await api.summary();
    listedEdition = edition();
    await reload();
  });

/** @param {{ state: HostState, send: Send, redraw(): void }} table */
export function songbook({ state, send, redraw }) {
  page.redraw = redraw;
  followFamilySetting(state);
  const { pane } = page;
  return h(
    "div.songbook",
    { key: family, class: pane !== "adding" && "has-pane", onmount: keepFresh },
    songList(),
    pane === "adding" ? adding(state, send) : pane === "pasting" ? pasteForm() : sheet(pane),
    newsStrip(),
  );
}

/** @param {HostState} state @param {Send} send */
function adding(state, send) {
  const limits =
    page.summary &&
    `Up to ${page.summary.files.most.toLocaleString("en")} files and ${page.summary.megabytes.most} MB at a time.`;
  return h(
    "section.pane.adding",
    { key: "adding" },
    h("h3", { tabindex: -1 }, "Add songs"),
    fetchSwitch(state, send),
    nameForm(state.is_offline),
    h(
      "div.drop",
      h("p.invite", "Drop files or a folder here"),
      h("p.quiet.note", "Text, LRC, ChordPro, CSV, JSON, tagged audio or zip.", h("br"), limits),
      h("div.row", chooseFiles(), pasteButton()),
    ),
  );
}

/** The judge does the masking, so whatever it sent before a change is out of date. @param {HostState} state */
function followFamilySetting({ settings }) {
  const now = settings.find(({ name }) => name === "family")?.value;
  if (now === family) return;
  family = now;
  Object.assign(page, { pane: "adding", news: null });
  forgetList();
}

/** @param {Element} element */
async function keepFresh(element) {
  await page.refresh();
  while (element.isConnected) {
    await new Promise((done) => setTimeout(done, LOOK_MS));
    if (element.isConnected) await look().catch(() => {}); // the table says when the judge is out of reach
  }
}

async function look() {
  page.summary = await api.summary();
  page.redraw();
  if (edition() === listedEdition || isInUse()) return;
  const seen = edition();
  await reload();
  listedEdition = seen;
}

function edition() {
  return `${page.summary?.count} ${page.summary?.newest}`;
}
