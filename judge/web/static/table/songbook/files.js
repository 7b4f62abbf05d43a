// Adds the songs in files that are dropped or chosen.

/** @import { Tally } from "./api.js" */
/** @typedef {[name: string, file: File]} NamedFile */
import { button, icon } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { toast } from "../../shared/toast.js";
import * as api from "./api.js";
import { attempt, counted, page, tell } from "./page.js";

const MEGABYTE = 1_000_000;
const HIDDEN = /^(__MACOSX$|\.(?!\.))/; // as for a folder on the command line

let isAdding = false;

export function fileButton() {
  const picker = () => /** @type {HTMLElement} */ (document.querySelector(".songbook [type=file]"));
  return [
    button([icon("book"), "Choose files"], () => picker().click()),
    h("input", { type: "file", multiple: true, hidden: true, onchange }),
  ];
}

/** @param {{ target: HTMLInputElement }} event */
function onchange({ target }) {
  const files = [...(target.files ?? [])];
  target.value = ""; // so that the same file can be chosen again
  if (files.length) add(named(files));
}

// On the whole document, since a browser leaves the game to show a file that misses its target.
for (const type of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const songbook = document.querySelector(".songbook");
    const hasLeft = type === "dragleave" && !event.relatedTarget;
    songbook?.toggleAttribute("data-dropping", type !== "drop" && !hasLeft);
    if (type !== "drop") return;
    if (!songbook) return toast("To add songs, open the songbook and drop them there.");
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    add(entries.length ? walk(entries) : named([...event.dataTransfer.files]));
  });
}

/** @param {File[]} files @returns {NamedFile[]} */
function named(files) {
  return files.map((file) => [file.name, file]);
}

/** @param {FileSystemEntry[]} entries @returns {AsyncGenerator<NamedFile>} */
async function* walk(entries) {
  for (const entry of entries) {
    const name = entry.fullPath.slice(1);
    const unreadable = () => new Error(`${name} cannot be read, so nothing was added.`);
    /** @template T @param {(done: (result: T) => void, failed: () => void) => void} read @returns {Promise<T>} */
    const settled = (read) => new Promise((done, fail) => read(done, () => fail(unreadable())));
    if (entry.isFile) {
      yield [
        name,
        await settled((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed)),
      ];
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const more = () => settled((done, failed) => reader.readEntries(done, failed));
    for (let inner = await more(); inner.length; inner = await more()) {
      yield* walk(inner.filter((each) => !HIDDEN.test(each.name)));
    }
  }
}

/** @param {Iterable<NamedFile> | AsyncIterable<NamedFile>} found */
async function add(found) {
  if (isAdding) return toast("Other files are being added. Wait for those, and try again.");
  isAdding = true;
  await attempt(async () => {
    const files = await withinLimits(found);
    tell({ kind: "busy", text: `Adding the songs in ${counted(files.length, "file")}…` });
    tell(newsOf(await api.addFiles(files)));
    await page.refresh();
  });
  isAdding = false;
}

/**
 * The judge checks too, but a browser that is still sending may never hear its refusal.
 * @param {Iterable<NamedFile> | AsyncIterable<NamedFile>} found
 */
async function withinLimits(found) {
  const limits = page.summary ?? (await api.summary());
  const files = [];
  let bytes = 0;
  for await (const each of found) {
    bytes += each[1].size;
    if (files.push(each) > limits.files.most) throw new Error(limits.files.refusal);
    if (bytes > limits.megabytes.most * MEGABYTE) throw new Error(limits.megabytes.refusal);
  }
  if (!files.length) throw new Error("That folder is empty.");
  return files;
}

/** @param {Tally} tally @returns {import("./page.js").News} */
function newsOf({ added, known, skipped, reasons, failure }) {
  const counts = [
    added ? `Added ${counted(added, "song")}.` : "No song was added.",
    known && `Already known: ${known.toLocaleString("en")}.`,
    skipped && `Skipped: ${skipped.toLocaleString("en")}.`,
    failure,
  ];
  const unnamed = skipped - reasons.length;
  return {
    kind: added + known && !failure ? "done" : "refused",
    text: counts.filter(Boolean).join(" "),
    details: unnamed ? [...reasons, `And ${unnamed.toLocaleString("en")} more.`] : reasons,
  };
}
