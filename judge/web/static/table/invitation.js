// The code that phones scan, and which seats have one.

/** @import { Context } from "./context.d.ts" */
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";
import { chosenGame } from "./choice.js";

const QUIET_ZONE = 4; // modules of white that scanners need round the code
const USES = {
  songs: "A phone keeps a secret list of words, calls them",
  chips: "A phone shows the item to the clue-giver alone, spins the top",
};

/** @param {Context} context */
export function invitation({ state, send }) {
  const { phones, game } = state;
  if (!phones) {
    const open = button("Let phones join", () => send({ type: "phones", yes: true }), { class: "big main" });
    return h("div.stack", h("p", "Phones are off."), h("div.row", open));
  }
  /** @param {string} side @param {string} name */
  const seat = (side, name) =>
    h(
      "li",
      named(game?.sides ?? [], side, name),
      button("Free the seat", () => send({ type: "free_seat", text: name }), {
        "aria-label": `Free the seat of ${name}`,
      }),
    );
  const seats = Object.entries(phones.seated).flatMap(([side, names]) =>
    names.map((name) => seat(side, name)),
  );
  return h(
    "div.invitation",
    qrCode(phones.qr),
    h(
      "div.stack",
      h("h3", "Scan, and pick your seat"),
      h("p", `${USES[chosenGame(state)]}, challenges and votes. Join the same Wi-Fi as this computer.`),
      h("p.address", phones.url),
      !phones.has_network && h("p.notice", "This computer is on no network, so phones cannot reach it."),
      h("ul.roster", seats),
      h(
        "div.row",
        button("Turn phones off", () => send({ type: "phones", yes: false })),
      ),
    ),
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg.qr",
    { viewBox, role: "img", "aria-label": "QR code of the phones’ address" },
    h("path", { d: dark.join("") }),
  );
}
