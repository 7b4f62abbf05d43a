// Where each side stands.

/** @import { Game, Side } from "../shared/protocol.d.ts" */
/** @import { Table } from "./screen.js" */
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";

/** The top of every screen: who you are, and how far along. @param {Table} table */
export function banner({ game, me }) {
  const where = me.position ? `${place(game, me)} · ${me.position} of ${game.finish}` : "At Start";
  return h(
    "header",
    pawn(me.pawn),
    h("p.you", h("bdi", me.name)),
    h("p.where", where),
    h("p.round", game.headline),
    h("div.track", { style: { "--along": me.position / game.finish } }),
  );
}

/** @param {Table} table */
export function standings({ game, me }) {
  const inOrder = [...game.sides].sort((one, other) => lead(game, other) - lead(game, one));
  /** @param {Side} side */
  const line = (side) =>
    h(
      "li",
      { class: side === me && "mine" },
      h("span.place", place(game, side)),
      pawn(side.pawn),
      h("span.name", h("bdi", side.name), side === me && " (you)"),
      h("b", h("span.unseen", " on step "), side.position),
    );
  return h("ol.standings", { "aria-label": "Standings" }, inOrder.map(line));
}

/** @param {Table} table */
export function scores(table) {
  const { game, me } = table;
  const songs = game.used.map((each) => h("li", h("bdi", each.title))).reverse();
  return [
    h("h1", { tabindex: -1 }, `First to ${game.finish}`),
    standings(table),
    me.cards.length > 0 && h("h2", "Your cards"),
    me.cards.length > 0 && h("p", `${me.cards.join(", ")}. Play one before you call a word.`),
    songs.length > 0 && h("h2", "Songs used up"),
    songs.length > 0 && h("ul.songs", songs),
    h("p.quiet", "Not ", h("bdi", me.name), "? The table screen can free this seat."),
  ];
}

/** In Sudden Death the winner is level with the runner-up. @param {Game} game @param {Side} side */
function lead(game, side) {
  return side.position + Number(game.winners.includes(side.name));
}

/** @param {Game} game @param {Side} side */
function place(game, side) {
  const ahead = game.sides.filter((each) => lead(game, each) > lead(game, side)).length;
  return `${ahead + 1}${["st", "nd", "rd"][ahead] ?? "th"}`;
}
