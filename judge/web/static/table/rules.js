// The house rules. Each change is saved at once.

/** @import { HostState, Setting } from "../shared/protocol.d.ts" */
/** @import { Context } from "./context.d.ts" */
import { h } from "../shared/dom.js";
import { chosenGame } from "./choice.js";

/** @param {HostState} state */
export function hasSound({ settings }) {
  return settings.some(({ name, value }) => name === "sound" && value === "on");
}

/** @param {Context} context */
export function houseRules({ state, send }) {
  /** @param {Setting} setting */
  function row({ name, meaning, value, range, words }) {
    /** @param {Event & { target: HTMLInputElement }} event */
    async function onchange({ target }) {
      const wanted = range || words.length ? target.value : target.checked ? "on" : "off";
      if (!(await send({ type: "setting", name, value: wanted })).ok) target.form?.reset();
    }
    if (words.length) {
      const options = words.map((word) => h("option", { value: word, selected: word === value }, word));
      return h("label", h("span", meaning), h("select", { onchange }, options));
    }
    // Defaults, because a live value would be put back while someone is still typing.
    const input = range
      ? { type: "number", min: range[0], max: range[1] }
      : { type: "checkbox", role: "switch" };
    /** @param {HTMLInputElement} element */
    const show = (element) => Object.assign(element, { defaultValue: value, defaultChecked: value === "on" });
    return h("label", h("span", meaning), h("input", { ...input, onchange, onmount: show }));
  }
  const game = chosenGame(state);
  return h("form.rules", { key: game }, state.settings.filter(({ games }) => games.includes(game)).map(row));
}
