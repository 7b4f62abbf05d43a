// What has just happened: the dice, a card, and whatever else the judge said.

/** @import { Game, GameEvent } from "../shared/protocol.d.ts" */
import { h } from "../shared/dom.js";
import { named } from "../shared/pawns.js";
import { rolls } from "./dice.js";

// These have a place of their own on the stage.
const SHOWN_ELSEWHERE = new Set(["turn", "trigger", "ruling", "scored", "card", "challenge", "game_over"]);

/** @param {Game} game @param {GameEvent[]} events */
export function story(game, events) {
  const latest = events.filter((event) => event.is_latest);
  const isOpening = latest.filter((event) => event.dice.length).length > 1;
  const told = latest.filter(
    (event) => !SHOWN_ELSEWHERE.has(event.type) && !(isOpening && event.dice.length),
  );
  const dice = rolls(game, latest);
  const text = told.map((event) => event.text).join(" ");
  return (dice || text) && h("div.story", dice, text && h("p", text));
}

/** The card in play, or one that was drawn and took effect at once. @param {Game} game @param {GameEvent[]} events */
export function card(game, events) {
  const drawn = events.findLast((event) => event.is_latest && event.card);
  const [title, text] = game.card ? [game.card.title, game.card.text] : (drawn?.card ?? []);
  const side = game.card?.side ?? drawn?.side;
  return (
    side &&
    h(
      "section.card",
      { key: title },
      h("p.for", "A card for ", named(game.sides, side)),
      h("h2", title),
      h("p", text),
    )
  );
}
