// What the parts of the songbook page share: what is open, and the last piece of news.

/** @import { Added, Entry, Sheet, Summary } from "./api.js" */

/**
 * @typedef {object} News
 * @property {"done" | "refused" | "busy"} kind
 * @property {string} text
 * @property {string[]} [details]
 * @property {() => unknown} [undo]
 */

export const page = {
  /** Beside the list. @type {"adding" | "pasting" | Sheet} */
  pane: "adding",
  /** @type {News | null} */
  news: null,
  /** @type {Summary | null} */
  summary: null,
  redraw() {},
  /** Asks again for what is listed. */
  async refresh() {},
};

/** @param {News | null} news */
export function tell(news) {
  page.news = news;
  page.redraw();
}

/** Any failure becomes news. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    tell({ kind: "refused", text: /** @type {Error} */ (error).message });
  }
}

/** @param {typeof page.pane} pane @param {string} [focused] a selector */
export function show(pane, focused = ".pane h3") {
  page.pane = pane;
  page.redraw();
  focus(focused);
}

/** The first selector that finds something. @param {string[]} selectors */
export function focus(...selectors) {
  const found = selectors.map((each) => document.querySelector(`.songbook ${each}`)).find(Boolean);
  /** @type {HTMLElement | undefined} */ (found)?.focus();
}

/** @param {Added} added */
export async function showAdded({ song, is_new }, { verb = "Added", opens = true } = {}) {
  const text = is_new ? `${verb} ${quoted(song)}.` : `${quoted(song)} is in the songbook already.`;
  page.news = { kind: "done", text };
  if (opens) show(song);
  await page.refresh();
}

/** The marks keep a right-to-left title from turning the sentence round. @param {Entry} song */
export function quoted({ title }) {
  return `“\u2068${title}\u2069”`;
}
