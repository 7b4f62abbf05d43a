// Picking a seat, and the token that brings a phone back to it.

/** @import { AnyGame, Player, Send } from "../shared/protocol.d.ts" */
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

/**
 * In the chip game each member has a seat, so that the item reaches one phone.
 * @param {AnyGame} game @param {string[]} free @param {string | null} team that this phone is in already
 * @param {Send} send @returns {Screen}
 */
export function seatPicker(game, free, team, send) {
  /** @param {string} name */
  async function sit(name) {
    const reply = await send({ type: "sit", text: name });
    if (reply.ok) keep(NAME, { code: CODE, token: reply.data, name });
  }
  /** @param {string} name @param {number} number its pawn @param {string} about */
  function seat(name, number, about) {
    const isTaken = !free.includes(name);
    const more = isTaken ? "has a phone" : about;
    const label = [pawn(number), h("span.wording", h("b", h("bdi", name)), " ", more && h("small", more))];
    return h(
      "li",
      { key: name },
      button(label, () => sit(name), { class: "word seat", disabled: isTaken }),
    );
  }
  /** @param {Player} side */
  const seats = ({ name, members, pawn: number }) =>
    game.kind === "chips" && members.length
      ? members.map((member) => seat(member, number, name))
      : [seat(name, number, members.join(", "))];
  const offered = game.sides.filter((side) => team === null || side.name === team);
  const why = team === null && whyAgain(game);
  return {
    key: "seat",
    title: "Who are you?",
    isYours: true,
    body: [
      why && note(why),
      h("ul.words", offered.flatMap(seats)),
      h(
        "p.quiet",
        game.kind === "chips"
          ? "The table screen can free a seat."
          : "Not here, or is your seat taken? The table screen can add a player or free a seat.",
      ),
    ],
  };
}

/** @returns {{ token: string, name: string } | null} At this party. */
function lastSeat() {
  const seat = recall(NAME);
  return seat?.code === CODE ? seat : null;
}

/** @param {AnyGame} game */
function whyAgain(game) {
  const name = lastSeat()?.name;
  if (typeof name !== "string") return null;
  return game.sides.some((side) => side.name === name || side.members.includes(name))
    ? "The table screen freed your seat. Pick again."
    : [h("bdi", name), " is not in this game. Pick again."];
}
