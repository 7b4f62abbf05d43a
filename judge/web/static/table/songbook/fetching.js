// The switch for fetching the best-known songs, and how far that has got.

/** @import { HostState, Send } from "../../shared/protocol.d.ts" */
import { button } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { page } from "./page.js";

/** @param {HostState} state @param {Send} send */
export function fetchSwitch(state, send) {
  if (state.is_offline) {
    return h("p.fetching.quiet", "The judge was started with --offline, so it fetches no lyrics.");
  }
  const isOn = state.settings.some(({ name, value }) => name === "fetch_lyrics" && value === "on");
  /** @param {string[]} values */
  async function set(...values) {
    for (const value of values) await send({ type: "setting", name: "fetch_lyrics", value });
    await page.refresh();
  }
  const trouble = isOn && !state.fetching && page.summary?.fetch_trouble;
  return h(
    "div.fetching",
    button(
      [
        h("span", "Fetch the best-known songs"),
        h("span.switch", { "aria-hidden": true }, isOn ? "On" : "Off"),
      ],
      () => set(isOn ? "off" : "on"),
      { role: "switch", "aria-checked": isOn, "aria-describedby": "fetching-now" },
    ),
    state.fetching &&
      h("progress", { value: state.fetching[0] / (state.fetching[1] || 1), "aria-label": "Songs fetched" }),
    h(
      "div.bottom",
      h(
        "p.note",
        { id: "fetching-now", class: trouble ? "trouble" : "quiet" },
        trouble || status(state, isOn),
      ),
      trouble && button("Try again", () => set("off", "on")),
    ),
  );
}

/** @param {HostState} state @param {boolean} isOn */
function status({ fetching }, isOn) {
  if (!isOn) return "From lrclib.net, while you play. It is sent only titles and artists.";
  if (fetching) {
    const [done, total] = fetching.map((number) => number.toLocaleString("en"));
    return `${done} of ${total}. You can play meanwhile, or stop and go on later.`;
  }
  return page.summary?.is_fetching === false
    ? "Done. A song that is named in a dispute is looked up too."
    : "Working…";
}
