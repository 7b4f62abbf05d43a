// Where each side stands.

/** @import { AnyGame } from "../shared/protocol.d.ts" */
/** @import { Table } from "./screen.js" */
import { counted } from "../shared/counted.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { isSongs } from "./screen.js";

/** @typedef {AnyGame["sides"][number]} AnySide */

/** The top of every screen: who you are, and how far along. @param {Table<AnyGame>} table */
export function banner({ game, me, member }) {
  const [where, along] =
    game.kind === "chips"
      ? [counted(score(me), "point"), 1 - game.stack / game.all_chips]
      : [`${score(me)} of ${game.finish}`, score(me) / game.finish];
  const atFirst = game.kind === "chips" ? "No chips yet" : "At Start";
  return h(
    "header",
    pawn(me.pawn),
    h("p.you", member && [h("bdi", member), " · "], h("bdi", me.name)),
    h("p.where", score(me) ? `${place(game, me)} · ${where}` : atFirst),
    h("p.round", game.headline),
    h("div.track", { style: { "--along": along } }),
  );
}

/** @param {Table<AnyGame>} table */
export function standings({ game, me }) {
  const inOrder = [...game.sides].sort((one, other) => lead(game, other, one));
  /** @param {AnySide} side */
  const line = (side) =>
    h(
      "li",
      { class: side === me && "mine" },
      h("span.place", place(game, side)),
      pawn(side.pawn),
      h("span.name", h("bdi", side.name), side === me && " (you)"),
      h("b", h("span.unseen", "points" in side ? " points " : " on step "), score(side)),
    );
  return h("ol.standings", { "aria-label": "Standings" }, inOrder.map(line));
}

/** @param {Table<AnyGame>} table */
export function scores(table) {
  const { game, me, member } = table;
  const aim =
    game.kind === "chips" ? `${counted(game.stack, "chip")} in the stack` : `First to ${game.finish}`;
  return [
    h("h1", { tabindex: -1 }, aim),
    standings(table),
    ...(isSongs(table) ? cardsAndSongs(table) : []),
    h("p.quiet", "Not ", h("bdi", member ?? me.name), "? The table screen can free this seat."),
  ];
}

/** @param {Table} table */
function cardsAndSongs({ game, me }) {
  const songs = game.used.map((each) => h("li", h("bdi", each.title))).reverse();
  return [
    me.cards.length > 0 && h("h2", "Your cards"),
    me.cards.length > 0 && h("p", `${me.cards.join(", ")}. Play one before you call a word.`),
    songs.length > 0 && h("h2", "Songs used up"),
    songs.length > 0 && h("ul.songs", songs),
  ];
}

/** @param {AnySide} side */
function score(side) {
  return "points" in side ? side.points : side.position;
}

/**
 * Above 0 if one side is ahead of the other. Chips break a tie, and so does winning Sudden Death.
 * @param {AnyGame} game @param {AnySide} one @param {AnySide} other
 */
function lead(game, one, other) {
  /** @param {AnySide} side */
  const tieBreak = (side) => ("chips" in side ? side.chips : Number(game.winners.includes(side.name)));
  return score(one) - score(other) || tieBreak(one) - tieBreak(other);
}

/** @param {AnyGame} game @param {AnySide} side */
function place(game, side) {
  const ahead = game.sides.filter((each) => lead(game, each, side) > 0).length;
  return `${ahead + 1}${["st", "nd", "rd"][ahead] ?? "th"}`;
}
