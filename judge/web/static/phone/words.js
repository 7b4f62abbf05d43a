// The hit-list itself. It never leaves the phone: the judge learns a word only when it is called.

/** @import { Suggestion } from "../shared/protocol.d.ts" */
import { redraw } from "./redraw.js";
import { isLasting, keep, recall, whenAnotherTabKeeps } from "./storage.js";

/** @typedef {Suggestion & { used: string }} Entry `used` names the turn that spent it, and is empty till then. */

export const LONGEST_WORD = 50;
export const LONGEST_HINT = 200;
const MOST_WORDS = 200;
const FULL = `A hit-list holds ${MOST_WORDS} words. Remove some first.`;
const NAME = "hit-list";
const BY_HAND = "by hand";

whenAnotherTabKeeps(NAME, redraw);

/** Newest first. Read afresh each time, so that an old tab cannot write over a new one. @returns {Entry[]} */
export function words() {
  const kept = recall(NAME);
  return (Array.isArray(kept) ? kept : [])
    .filter((each) => typeof each?.word === "string")
    .map(({ word, hint, used }) => ({ word, hint: String(hint ?? ""), used: String(used || "") }));
}

export function freshWords() {
  return words().filter((each) => !each.used);
}

export function areKept() {
  return isLasting(NAME);
}

/** @param {string} word */
export function find(word) {
  return words().find((each) => plain(each.word) === plain(word));
}

/** @param {Suggestion} entry @returns {string} Why not, or nothing. */
export function add(entry) {
  return faultIn(entry, words()) || addAll([entry]).fault;
}

/** Passes over words that are there already. @template {Suggestion} S @param {S[]} entries */
export function addAll(entries) {
  const [old, added, refused] = [words(), /** @type {Entry[]} */ ([]), /** @type {S[]} */ ([])];
  const known = new Set(old.map((each) => plain(each.word)));
  let fault = "";
  for (const entry of entries) {
    if (known.has(plain(entry.word))) continue;
    const why = old.length + added.length < MOST_WORDS ? faultIn(entry, []) : FULL;
    if (why) refused.push(entry);
    else {
      known.add(plain(entry.word));
      added.push({ word: entry.word, hint: entry.hint, used: "" });
    }
    fault ||= why;
  }
  save([...added, ...old]);
  return { refused, fault };
}

/** @param {string} old @param {Suggestion} entry @returns {string} Why not, or nothing. */
export function change(old, entry) {
  const others = words().filter((each) => each.word !== old);
  return (
    faultIn(entry, others) || save(words().map((each) => (each.word === old ? { ...each, ...entry } : each)))
  );
}

/** @param {string} word */
export function remove(word) {
  save(words().filter((each) => each.word !== word));
}

/** @param {string} word @param {boolean} isUsed */
export function mark(word, isUsed) {
  save(words().map((each) => (each.word === word ? { ...each, used: isUsed ? BY_HAND : "" } : each)));
}

export function freshenAll() {
  save(words().map((each) => ({ ...each, used: "" })));
}

/** A turn spends one word, so a correction gives the first one back. @param {string} word @param {string} turn */
export function spend(word, turn) {
  const given = words().map((each) => (each.used === turn ? { ...each, used: "" } : each));
  save(given.map((each) => (plain(each.word) === plain(word) ? { ...each, used: turn } : each)));
}

/** @param {Suggestion} entry @param {Entry[]} others */
function faultIn({ word, hint }, others) {
  if (word.length > LONGEST_WORD) return `A word has at most ${LONGEST_WORD} letters.`;
  if (hint.length > LONGEST_HINT) return `A hint has at most ${LONGEST_HINT} letters.`;
  if (/\s/.test(word) || !/[\p{L}\p{N}]/u.test(word)) return "Give a single word, such as moon.";
  return others.some((each) => plain(each.word) === plain(word)) ? `“${word}” is on your list already.` : "";
}

/** What two spellings of one word have in common. @param {string} word */
function plain(word) {
  return word
    .normalize("NFKC")
    .replaceAll(/[\s"“”.,!?]/g, "")
    .replaceAll("’", "'")
    .toLowerCase();
}

/** @param {Entry[]} list */
function save(list) {
  keep(NAME, list);
  redraw();
  return "";
}
