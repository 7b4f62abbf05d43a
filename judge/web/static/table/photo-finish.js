// A dispute: the evidence, and the vote.

/** @import { Children } from "../shared/dom.js" */
/** @import { Attempt, Dispute, Ruling } from "../shared/protocol.d.ts" */
/** @import { Playing } from "./context.d.ts" */
import { button, icon, lineForm, yesOrNo } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pawn } from "../shared/pawns.js";
import { lyric } from "../shared/ruling.js";
import { waveform } from "./waveform.js";

const TYPING_MS = 150;

/** @type {string[]} */
let titles = [];
let typingTimer = 0;

/** @param {Playing} context */
export function photoFinish(context) {
  const { game, state, redraw } = context;
  const { attempt, dispute } = game;
  if (!attempt || !dispute) return null;
  return h(
    "div.scene.photo-finish",
    h(
      "div.row.title",
      h("h2", "Photo finish"),
      h(
        "p",
        game.word && [h("b", `“${game.word}”`), attempt.timing && ", "],
        attempt.timing && `begun ${attempt.timing}`,
      ),
      listening(context, attempt),
    ),
    waveform(state.game_id, attempt, redraw),
    evidence(attempt, dispute),
    lookUp(context, dispute),
    vote(context, dispute),
  );
}

/** @param {Playing} context @param {Attempt} attempt */
function listening({ game, send }, attempt) {
  const other = game.attempts[(game.attempts.indexOf(attempt.id) + 1) % game.attempts.length];
  return [
    button([icon("play"), "Play it"], () => send({ type: "play_take" })),
    other !== attempt.id && button("Other try", () => send({ type: "challenge", number: other })),
  ];
}

/** @param {Attempt} attempt @param {Dispute} dispute */
function evidence({ ruling }, { second_hearing, named, against_named, other_songs }) {
  /** @param {string} term @param {Children} detail */
  const line = (term, detail) => h("div", h("dt", term), h("dd", detail));
  /** @param {Ruling} each */
  const lyricOf = (each) => each.lyric && [lyric(each.lyric), h("cite", each.song)];
  const again = second_hearing?.heard !== ruling.heard && second_hearing?.heard;
  return h(
    "dl.panel",
    line("Heard", ruling.heard ? `“${ruling.heard}”` : "Nothing"),
    line("Lyric", lyricOf(ruling) || (second_hearing && lyricOf(second_hearing)) || "No song that I know"),
    line("Ruling", ruling.explanation),
    ruling.heard &&
      line(
        "Second listen",
        !second_hearing
          ? "Listening again…"
          : second_hearing.explanation === ruling.explanation && !again
            ? "The same."
            : [again && `“${again}” `, second_hearing.explanation],
      ),
    other_songs.length > 0 && line("Or maybe", other_songs.join(" · ")),
    named &&
      line("You named", [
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
      const response = await fetch(`/songs/titles?${new URLSearchParams({ q: typed })}`).catch(() => null);
      const found = response?.ok ? await response.json() : [];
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

/** @param {Playing} context @param {Dispute} dispute */
function vote({ game, send }, { voters, ballots }) {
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
      yesOrNo((yes) => send({ type: "answer", yes })),
    ),
  );
}
