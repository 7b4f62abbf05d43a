// A ruling has been challenged, and every side but the one that it was about votes.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame, Dispute, Vote } from "../shared/protocol.d.ts" */
/** @import { Screen, Table } from "./screen.js" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { lastRuling, note } from "./screen.js";

/** The song game's. @param {Table} table @param {Dispute} dispute */
export function disputing(table, dispute) {
  const { word, attempt } = table.game;
  const mayHaveSung = attempt?.side === null && dispute.voters.includes(table.me.name);
  return voting(table, dispute, attempt?.id, "You sang, so you do not vote.", [
    word && note(["The word was ", h("b", h("bdi", word)), ". This ruling is challenged:"]),
    lastRuling(table),
    mayHaveSung && note("If you sang it, tell the table: the singer does not vote."),
  ]);
}

/**
 * @param {Table<AnyGame>} table @param {Vote} dispute @param {number | undefined} attempt
 * @param {string} whyNot for the side that has no vote @param {Children[]} evidence
 * @param {string[]} [answers] for and against
 * @returns {Screen}
 */
export function voting({ me, send }, { voters, ballots }, attempt, whyNot, evidence, answers = []) {
  const [counts = "It counts", doesNot = "It does not"] = answers;
  const cast = new Map(Object.entries(ballots));
  const mine = cast.get(me.name);
  const key = `dispute ${attempt}`;
  const tally = note(`Votes so far: ${cast.size} of ${voters.length}`);
  if (!voters.includes(me.name)) {
    return {
      key,
      title: "The table is voting",
      body: [...evidence, note(whyNot), tally],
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
    body: [...evidence, tally],
    actions: [vote(true, counts), vote(false, doesNot)],
  };
}
