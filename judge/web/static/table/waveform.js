// A take's waveform, with its onset and the buzzer marked.

/** @import { Pulse } from "../shared/protocol.d.ts" */
import { h } from "../shared/dom.js";

/** @typedef {{ start_s: number, end_s: number, peaks: number[] }} Take */
/** @typedef {{ id: number, onset_s: number, buzzer_s: number | null, timing: string }} Moments */

const MARGIN_S = 0.8;

/** @type {{ id: string, take?: Take | null }} */
let latest = { id: "" };

/** @param {string} gameId @param {Moments} attempt @param {string} onset its label @param {() => void} redraw */
export function waveform(gameId, attempt, onset, redraw) {
  const { buzzer_s } = attempt;
  const take = takeOf(gameId, attempt.id, redraw);
  if (take === null) return h("p.waveform.quiet", "There is no sound to show.");
  if (!take) return h("div.waveform");
  const from = Math.min(take.start_s, buzzer_s ?? take.start_s) - MARGIN_S;
  const length = Math.max(take.end_s, buzzer_s ?? take.end_s) + MARGIN_S - from;
  /** @param {number} atS */
  const share = (atS) => (atS - from) / length;
  const stride = (take.end_s - take.start_s) / take.peaks.length;
  const edge = take.peaks.map((peak, place) => [share(take.start_s + place * stride), Math.max(peak, 0.02)]);
  const outline = [...edge, ...edge.toReversed().map(([x, y = 0]) => [x, -y])].join(" ");
  /** @param {string} kind @param {string} label @param {number} atS */
  const mark = (kind, label, atS) =>
    h(
      `span.mark.${kind}`,
      { style: { "--at": share(atS) }, "data-flipped": share(atS) > 0.7 },
      h("b", label),
    );
  return h(
    "div.waveform",
    {
      key: attempt.id,
      role: "img",
      "aria-label": attempt.timing ? `The take. ${onset} ${attempt.timing}.` : "The take",
    },
    h(
      "svg",
      { viewBox: "0 -1.1 1 2.2", preserveAspectRatio: "none" },
      buzzer_s !== null && h("rect.late", { x: share(buzzer_s), y: -1.1, width: 1, height: 2.2 }),
      h("polygon", { points: outline }),
    ),
    mark("onset", onset, attempt.onset_s),
    buzzer_s !== null && mark("buzzer", "Buzzer", buzzer_s),
    h("span.playhead", {
      "data-attempt": attempt.id,
      "data-start": share(take.start_s),
      "data-end": share(take.end_s),
      "data-length": length,
    }),
  );
}

/** @param {Pulse} pulse */
export function showPlaying({ playing, now_s }) {
  const head = /** @type {HTMLElement | null} */ (document.querySelector(".playhead"));
  if (!head) return;
  const { attempt, start, end, length } = head.dataset;
  const at =
    playing?.attempt === Number(attempt) && Number(start) + (now_s - playing.since_s) / Number(length);
  head.toggleAttribute("data-playing", at !== false && at <= Number(end));
  head.style.setProperty("--at", String(at || start));
}

/** Undefined while it comes, and null if it is not kept. @param {string} gameId @param {number} attempt @param {() => void} redraw */
function takeOf(gameId, attempt, redraw) {
  const id = `${gameId} ${attempt}`;
  if (latest.id !== id) {
    /** @type {typeof latest} */
    const wanted = { id };
    latest = wanted;
    fetch(`/takes/${attempt}`)
      .then(async (response) => {
        wanted.take = response.ok ? await response.json() : null;
        redraw();
      })
      .catch(() => {
        wanted.id = ""; // the judge is out of reach, so the next state asks again
      });
  }
  return latest.take;
}
