// The chips, their categories, and the cards that deck text is set on.

/** @import { Category, ChipFace, LastTurn, Turn } from "./chip-protocol.d.ts" */
import { icon } from "./controls.js";
import { counted } from "./counted.js";
import { h } from "./dom.js";

/** Each has a sign, so none is told from another by colour alone. */
export const CATEGORIES = /** @type {const} */ ({
  "Panto-Mime": { colour: "#c79bff", sign: "hand" },
  "Motor Mouth": { colour: "#ffa24d", sign: "speech" },
  "Big Question": { colour: "#5cc8ff", sign: "ask" },
  "7 Words": { colour: "#6fe39a", sign: "seven" },
  "Hum Along": { colour: "#ff9ee0", sign: "note" },
});

/** The colour die's faces. @type {Record<string, string>} */
export const COLOURS = {
  red: "#ff6b7a",
  orange: "#ffa24d",
  yellow: "#ffd84d",
  green: "#6fe39a",
  blue: "#5cc8ff",
  purple: "#c79bff",
  pink: "#ff9ee0",
  white: "#fff8ea",
};

const MOST_LISTED = 12;

/** @param {Category} category @param {import("./dom.js").Child} [face] by default its sign */
export function chip(category, face) {
  const { colour, sign } = CATEGORIES[category];
  return h("span.chip", { style: { "--chip": colour } }, face ?? icon(sign));
}

/** @param {ChipFace} face */
export function chipWithPoints({ category, points }) {
  return chip(category, h("b", points));
}

/** @param {{ chips: number, points: number }} haul */
export function worth({ chips, points }) {
  return `${counted(chips, "chip")}, ${counted(points, "point")}`;
}

/** A deck's words, which are set smaller the more of them there are. @param {string} text */
export function prompt(text) {
  const style = { "--side": Math.sqrt([...text].length).toFixed(2) };
  return h("p.prompt", { dir: "auto", style }, text);
}

/** @param {Turn} turn */
export function bigQuestion({ question }) {
  return question && h("section.item", { "aria-label": "The question" }, prompt(question));
}

/** @param {string} label @param {string[]} all */
export function someOf(label, all, most = MOST_LISTED) {
  const shown = all.slice(0, most).join(", ") + (all.length > most ? "…" : "");
  return all.length > 0 && h("p.some", label, h("bdi", shown));
}

/** The answer, and who has the chips. @param {LastTurn} last */
export function lastTurn(last) {
  const { team, category, prompt: text, answers, winner } = last;
  const verdict = winner ? "yes" : "no";
  return h(
    `section.ruling.last-turn.${verdict}`,
    { key: `${text} ${winner}`, "aria-label": "The last turn" },
    h("p.verdict", icon(verdict), !winner ? "Lost" : winner === team ? "Won" : "Stolen"),
    h(
      "div.evidence",
      h("p.answer", category !== "Big Question" && "It was ", h("b", "“", h("bdi", text), "”")),
      winner && h("p.why", h("bdi", winner), `: ${worth(last)}`),
      someOf("You could have had: ", answers),
    ),
  );
}
