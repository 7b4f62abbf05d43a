// What came of the last thing that was done, and the way back from it.

import { button, icon } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { focus, page, tell } from "./page.js";

const ICONS = /** @type {const} */ ({ done: "yes", refused: "flag", busy: "note" });

export function newsStrip() {
  const { news } = page;
  function dismiss() {
    tell(null);
    focus(".pane h3", "input");
  }
  const details = news?.details ?? [];
  // The status is there even when it is empty, or a screen reader would not say what comes into it.
  return h(
    "div.news",
    { class: news?.kind },
    h("p", { role: "status" }, news && icon(ICONS[news.kind]), h("span", news?.text)),
    news?.undo && button([icon("undo"), "Put it back"], news.undo, { class: "undo" }),
    news?.kind === "busy" ? h("progress", { "aria-label": "Working" }) : news && button("OK", dismiss),
    details.length > 0 &&
      h(
        "ul",
        { tabindex: 0, "aria-label": "What was skipped" },
        details.map((each) => h("li", each)),
      ),
  );
}
