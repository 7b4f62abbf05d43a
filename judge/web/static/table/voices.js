// The voices that the judge has learned, and the table's say over whose a take was.

/** @import { Attempt } from "../shared/protocol.d.ts" */
/** @import { Context, Playing } from "./context.d.ts" */
import { button } from "../shared/controls.js";
import { counted } from "../shared/counted.js";
import { h } from "../shared/dom.js";

/** @param {Context} context */
export function voices({ state: { voices, voices_trouble }, send }) {
  const rows = voices.map(({ name, takes }) =>
    h(
      "li",
      { key: name },
      h("span", h("bdi", name), h("span.quiet", ` ${counted(takes, "take")}`)),
      button("Forget", () => send({ type: "forget_voice", text: name }), { "aria-label": `Forget: ${name}` }),
    ),
  );
  const forgetAll = button("Forget every voice", () => send({ type: "forget_voices" }));
  return h(
    "div.stack",
    h("p.quiet", "I learn a voice each time that you say who sang. Voices stay on this computer."),
    rows.length ? h("ul.roster", rows) : h("p", voices_trouble || "I know no voices."),
    (rows.length > 0 || voices_trouble) && h("div.row", forgetAll),
  );
}

/** Corrects the judge's ear, or says which of a team it was. @param {Playing} context @param {Attempt} attempt */
export function singerChoice({ game, send, redraw }, { side, singer, is_by_voice, can_be_named }) {
  if (!can_be_named) return null;
  /** @param {string} text */
  const name = (text) => send({ type: "name", text });
  const members = game.sides.find((each) => each.name === side)?.members ?? [];
  if (!is_by_voice && (singer || members.length < 2)) return null;
  const everyone = game.sides.flatMap((each) => (each.members.length ? each.members : [each.name]));
  const label = is_by_voice ? "Someone else sang?" : "Which of them sang?";
  /** @param {Event & { target: HTMLSelectElement }} event */
  const onchange = ({ target }) => name(target.value).then(redraw);
  return h(
    "select",
    { "aria-label": label, key: label, value: "", onchange },
    h("option", { value: "", disabled: true }, label),
    (is_by_voice ? everyone : members).map((each) => h("option", { value: each }, each)),
  );
}
