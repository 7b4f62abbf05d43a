// Adds the songs in files that are dropped or chosen.

/** @import { Tally } from "./api.js" */
/** @typedef {[name: string, file: File]} NamedFile */
import { icon } from "../../shared/controls.js";
import { counted } from "../../shared/counted.js";
import { toast } from "../../shared/toast.js";
import { fileButton, takeDrops } from "../drops.js";
import * as api from "./api.js";
import { attempt, page, tell } from "./page.js";

const MEGABYTE = 1_000_000;
const HIDDEN = /^(__MACOSX$|\.(?!\.))/; // as for a folder on the command line

let isAdding = false;

export function chooseFiles() {
  return fileButton([icon("book"), "Choose files"], (files) => add(named(files)), { multiple: true });
}

takeDrops(".songbook", (dropped) => {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  add(entries.length ? walk(entries) : named([...dropped.files]));
});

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
