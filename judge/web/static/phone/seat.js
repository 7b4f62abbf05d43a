// Picking a seat, and the token that brings a phone back to it.

/** @import { Game, Send, Side } from "../shared/protocol.d.ts" */
/** @import { Screen } from "./screen.js" */
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { note } from "./screen.js";
import { keep, recall, whenAnotherTabKeeps } from "./storage.js";

const NAME = "seat";
const CODE = location.pathname.slice(1).toUpperCase();

// Its socket was opened without the token, and could take a second seat.
whenAnotherTabKeeps(NAME, () => recall(NAME)?.code === CODE && location.reload());

export function socketPath() {
  return `/${CODE}/socket?${new URLSearchParams({ token: lastSeat()?.token ?? "" })}`;
}

/** @param {Game} game @param {string[]} free @param {Send} send @returns {Screen} */
export function seatPicker(game, free, send) {
  /** @param {string} name */
  async function sit(name) {
    const reply = await send({ type: "sit", text: name });
    if (reply.ok) keep(NAME, { code: CODE, token: reply.data, name });
  }
  /** @param {Side} side */
  function seat({ name, members, pawn: number }) {
    const isTaken = !free.includes(name);
    const more = isTaken ? "has a phone" : members.join(", ");
    const label = [pawn(number), h("span.wording", h("b", h("bdi", name)), " ", more && h("small", more))];
    return h(
      "li",
      { key: name },
      button(label, () => sit(name), { class: "word seat", disabled: isTaken }),
    );
  }
  const why = whyAgain(game);
  return {
    key: "seat",
    title: "Who are you?",
    isYours: true,
    body: [
      why && note(why),
      h("ul.words", game.sides.map(seat)),
      h("p.quiet", "Not here, or is your seat taken? The table screen can add a player or free a seat."),
    ],
  };
}

/** @returns {{ token: string, name: string } | null} At this party. */
function lastSeat() {
  const seat = recall(NAME);
  return seat?.code === CODE ? seat : null;
}

/** @param {Game} game */
function whyAgain(game) {
  const name = lastSeat()?.name;
  if (typeof name !== "string") return null;
  return game.sides.some((side) => side.name === name)
    ? "The table screen freed your seat. Pick again."
    : [h("bdi", name), " is not in this game. Pick again."];
}
