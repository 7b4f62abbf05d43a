// A ruling has been challenged, and every side but the singer votes.

/** @import { Dispute } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { lastRuling, note } from "./screen.js";

/** @param {Table} table @param {Dispute} dispute @returns {Screen} */
export function disputing(table, { voters, ballots }) {
  const { game, me, send } = table;
  const cast = new Map(Object.entries(ballots));
  const mine = cast.get(me.name);
  const key = `dispute ${game.attempt?.id}`;
  const evidence = [
    game.word && note(["The word was ", h("b", h("bdi", game.word)), ". This ruling is challenged:"]),
    lastRuling(table),
  ];
  const tally = note(`Votes so far: ${cast.size} of ${voters.length}`);
  if (!voters.includes(me.name)) {
    return {
      key,
      title: "The table is voting",
      body: [...evidence, note("You sang, so you do not vote."), tally],
    };
  }
  /** @param {boolean} yes @param {string} label */
  const vote = (yes, label) =>
    button([icon(yes ? "yes" : "no"), label], () => yes !== mine && send({ type: "ballot", yes }), {
      class: `vote ${mine === !yes ? "" : yes ? "yes" : "no"}`,
      "aria-pressed": mine === yes,
    });
  return {
    key,
    title: mine === undefined ? "Does it count?" : `You voted ${mine ? "yes" : "no"}`,
    isYours: mine === undefined,
    body: [
      ...evidence,
      game.attempt?.side === null && note("If you sang it, tell the table: the singer does not vote."),
      tally,
    ],
    actions: [vote(true, "It counts"), vote(false, "It does not")],
  };
}
