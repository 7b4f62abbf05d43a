// Asks the judge about its songs. judge/web/_songbook.py is the other side.

import { request } from "../request.js";

/** @typedef {{ id: number, title: string, artist: string, line: string, is_taught: boolean }} Entry */
/** @typedef {Entry & { lyrics: string, year: number | null, source: string }} Sheet */
/** @typedef {{ song: Sheet, is_new: boolean }} Added */
/** @typedef {{ added: number, known: number, skipped: number, reasons: string[], failure: string }} Tally */
/** @typedef {{ most: number, refusal: string }} Limit */
/**
 * @typedef {object} Summary
 * @property {number} count
 * @property {number | null} newest
 * @property {boolean} is_fetching
 * @property {string} fetch_trouble
 * @property {Limit} files
 * @property {Limit} megabytes
 */

/** @param {string} path @param {RequestInit} [options] */
const ask = (path, options) => request(`/songs${path}`, options);

/** @param {string} path @param {object} [fields] */
const post = (path, fields) => ask(path, { method: "POST", body: JSON.stringify(fields) });

/** @returns {Promise<Summary>} */
export const summary = () => ask("/summary");

/** @param {{ q: string } | { before: string }} query @returns {Promise<{ songs: Entry[], has_more: boolean }>} */
export const list = (query) => ask(`?${new URLSearchParams(query)}`);

/** @param {string} q @returns {Promise<string[]>} */
export const missingTitles = (q) => ask(`/titles?${new URLSearchParams({ q, missing: "1" })}`);

/** @param {number} id @returns {Promise<Sheet>} */
export const read = (id) => ask(`/${id}`);

/** @param {number} id @returns {Promise<Entry>} */
export const remove = (id) => ask(`/${id}`, { method: "DELETE" });

/** @param {number} id @returns {Promise<Added>} */
export const restore = (id) => post(`/${id}/restore`);

/** @param {string} name @returns {Promise<Added>} */
export const addNamed = (name) => post("/named", { name });

/** @param {{ title: string, artist: string, lyrics: string }} song @returns {Promise<Added>} */
export const addPasted = (song) => post("/pasted", song);

/** @param {[name: string, file: File][]} files @returns {Promise<Tally>} */
export function addFiles(files) {
  const contents = JSON.stringify(files.map(([name, file]) => [name, file.size]));
  const body = new Blob([contents, "\n", ...files.map(([, file]) => file)]);
  return ask("/files", { method: "POST", body });
}
