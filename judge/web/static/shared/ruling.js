// A ruling, with its evidence.

/** @import { Attempt, Lyric, Span } from "./protocol.d.ts" */
import { icon } from "./controls.js";
import { h } from "./dom.js";

/** @param {Attempt} attempt */
export function ruling({ id, ruling, stands, is_in_question, side, singer: person, is_by_voice }) {
  const verdict = is_in_question ? "ask" : stands ? "yes" : "no";
  const isTheJudges = is_in_question || ruling.verdict === (stands ? "accept" : "reject");
  const byTheTable = stands ? "It stands." : "It does not stand.";
  const team = person && person !== side && [" for ", h("bdi", side)];
  const singer =
    side && h("span.singer", is_by_voice ? "Sounds like " : "Sung by ", h("bdi", person ?? side), team);
  return h(
    `section.ruling.${verdict}`,
    { key: `${id} ${verdict}`, "aria-label": "The ruling" },
    h("p.verdict", icon(verdict), { ask: "Hmm", yes: "Yes", no: "No" }[verdict]),
    h(
      "div.evidence",
      h("p.why", isTheJudges ? ruling.explanation : byTheTable),
      ruling.lyric ? lyric(ruling.lyric) : ruling.heard && h("p.lyric", `I heard “${ruling.heard}”`),
      (ruling.song || singer) && h("p.song", ruling.song && h("cite", ruling.song), singer),
    ),
  );
}

/** The five words are lit, and the trigger is underlined too. @param {Lyric} lyric */
export function lyric({ text, five_words, trigger }) {
  const letters = [...text];
  /** @param {number} from @param {number} to */
  const cut = (from, to) => letters.slice(from, to).join("").replaceAll(/\n+/g, " / ");
  /** @param {Span} span */
  const marking = ([from, to]) =>
    trigger && from <= trigger[0] && trigger[1] <= to
      ? [cut(from, trigger[0]), h("strong", cut(...trigger)), cut(trigger[1], to)]
      : [cut(from, to)];
  if (!five_words) return h("p.lyric", marking([0, letters.length]));
  const [from, to] = five_words;
  return h("p.lyric", marking([0, from]), h("mark", marking(five_words)), marking([to, letters.length]));
}
