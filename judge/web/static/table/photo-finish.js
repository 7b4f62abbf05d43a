// A dispute: the evidence, and the vote.

/** @import { Children } from "../shared/dom.js" */
/** @import { AnyGame, Attempt, Dispute, Ruling, Vote } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { button, icon, lineForm, yesOrNo } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { lyric } from "../shared/ruling.js";
import { request } from "./request.js";
import { waveform } from "./waveform.js";

const TYPING_MS = 150;

/** @type {string[]} */
let titles = [];
let typingTimer = 0;

/**
 * The frame, for either game.
 * @param {Playing<AnyGame>} context @param {Vote} dispute
 * @param {{ about: Children, button?: Children, answers?: [string, string] }} title @param {Children[]} exhibits
 */
export function photoFinishOf(context, dispute, title, ...exhibits) {
  const play = button([icon("play"), "Play it"], () => context.send({ type: "play_take" }));
  return h(
    "div.scene.photo-finish",
    h("div.row.title", h("h2", "Photo finish"), h("p", title.about), play, title.button),
    ...exhibits,
    vote(context, dispute, title.answers),
  );
}

/** A line of the evidence. @param {string} term @param {Children} detail */
export function finding(term, detail) {
  return h("div", h("dt", term), h("dd", detail));
}

/** The song game's. @param {Playing} context */
export function photoFinish(context) {
  const { game, state, send, redraw } = context;
  const { attempt, dispute } = game;
  if (!attempt || !dispute) return null;
  const { timing } = attempt;
  const other = game.attempts[(game.attempts.indexOf(attempt.id) + 1) % game.attempts.length];
  const title = {
    about: [game.word && h("b", `“${game.word}”`), game.word && timing && ", ", timing && `begun ${timing}`],
    button: other !== attempt.id && button("Other try", () => send({ type: "challenge", number: other })),
  };
  return photoFinishOf(
    context,
    dispute,
    title,
    waveform(state.game_id, attempt, "Singing began", redraw),
    evidence(attempt, dispute),
    lookUp(context, dispute),
  );
}

/** @param {Attempt} attempt @param {Dispute} dispute */
function evidence({ ruling }, { second_hearing, named, against_named, other_songs }) {
  /** @param {Ruling} each */
  const lyricOf = (each) => each.lyric && [lyric(each.lyric), h("cite", each.song)];
  const again = second_hearing?.heard !== ruling.heard && second_hearing?.heard;
  return h(
    "dl.panel",
    finding("Heard", ruling.heard ? `“${ruling.heard}”` : "Nothing"),
    finding("Lyric", lyricOf(ruling) || (second_hearing && lyricOf(second_hearing)) || "No song that I know"),
    finding("Ruling", ruling.explanation),
    ruling.heard &&
      finding(
        "Second listen",
        !second_hearing
          ? "Listening again…"
          : second_hearing.explanation === ruling.explanation && !again
            ? "The same."
            : [again && `“${again}” `, second_hearing.explanation],
      ),
    other_songs.length > 0 && finding("Or maybe", other_songs.join(" · ")),
    named &&
      finding("You named", [
        h("b", `${named}: `),
        against_named?.explanation ?? "I can’t find its lyrics.",
        against_named?.lyric && lyric(against_named.lyric),
      ]),
  );
}

/** @param {Playing} context @param {Dispute} dispute */
function lookUp(context, dispute) {
  const { send, redraw } = context;
  /** @param {Event & { target: HTMLInputElement }} event */
  function oninput({ target }) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(async () => {
      const typed = target.value;
      const found = await request(`/songs/titles?${new URLSearchParams({ q: typed })}`).catch(() => []);
      if (typed === target.value) titles = found;
      redraw();
    }, TYPING_MS);
  }
  return h(
    "div.row.look-up",
    lineForm("Name the song", "Look it up", (text) => send({ type: "name_song", text }), {
      list: "titles",
      oninput,
    }),
    h(
      "datalist",
      { id: "titles" },
      titles.map((title) => h("option", title)),
    ),
    singerPicker(context),
    h("a.button", { href: dispute.search_url, target: "_blank", rel: "noreferrer" }, "Google it"),
  );
}

/** The singer has no vote, so with phones it matters who that was. @param {Playing} context */
function singerPicker({ game, state, send, redraw }) {
  /** @param {Event & { target: HTMLSelectElement }} event */
  const onchange = ({ target }) => send({ type: "name", text: target.value }).then(redraw);
  const options = game.sides.map(({ name }) => h("option", { value: name }, name));
  const prompt = h("option", { value: "", disabled: true }, "Who sang?");
  return (
    state.phones &&
    (!game.attempt?.side || game.attempt.is_by_voice) &&
    h("select", { "aria-label": "Who sang?", value: "", onchange }, prompt, options)
  );
}

/** @param {Playing<AnyGame>} context @param {Vote} dispute @param {[string, string]} [answers] */
function vote({ game, send }, { voters, ballots }, answers) {
  const votes = new Map(Object.entries(ballots));
  const cast = game.sides
    .filter((side) => voters.includes(side.name))
    .map(({ name, pawn: piece }) => {
      const yes = votes.get(name);
      const label = `${name} ${yes === undefined ? "has not voted" : yes ? "votes yes" : "votes no"}`;
      const sign = yes === undefined ? "ask" : yes ? "yes" : "no";
      return h(
        `span.ballot.${sign}`,
        { role: "img", "aria-label": label, title: label },
        pawn(piece),
        icon(sign),
      );
    });
  return h(
    "section.question.vote",
    h("div", h("h2", "Does it count?"), h("p.ballots", cast)),
    h(
      "div.row",
      yesOrNo((yes) => send({ type: "answer", yes }), answers),
    ),
  );
}
