// A dispute in the chip game. Until the turn is over, it shows no words that could give the item away.

/** @import { ChipDispute, ChipGame } from "../../shared/chip-protocol.d.ts" */
/** @import { Playing } from "../context.d.ts" */
import { h } from "../../shared/dom.js";
import { finding, photoFinishOf } from "../photo-finish.js";
import { waveform } from "../waveform.js";

const CLOSE_S = 8; // a buzzer that is further off would squeeze the take into a corner
const MARKS = {
  right: "Right",
  wrong: "Wrong",
  late: "Too late",
  said_before: "Said before",
  in_question: "In question",
  fair: "Fair",
  foul: "Foul",
  silence: "Nothing heard",
  waiting: "Not ruled on",
};

/** @param {Playing<ChipGame>} context */
export function chipDispute(context) {
  const { game, state, redraw } = context;
  const { dispute, last } = game;
  if (!dispute) return null;
  const { attempt, onset_s, buzzer_s, timing } = dispute;
  const isClose = buzzer_s !== null && Math.abs(buzzer_s - onset_s) < CLOSE_S;
  const moments = { id: attempt.id, onset_s, buzzer_s: isClose ? buzzer_s : null, timing };
  const isKeptBack = !last && attempt.mark !== "silence";
  const heard = attempt.words
    ? `“${attempt.words}”`
    : isKeptBack
      ? "Kept back until the turn is over"
      : "Nothing";
  return photoFinishOf(
    context,
    dispute,
    {
      about: [`A ${attempt.kind} by `, h("b", h("bdi", attempt.side)), timing && `, begun ${timing}`],
      answers: attempt.kind === "clue" ? ["Yes, fair", "No, a foul"] : undefined,
    },
    waveform(state.game_id, moments, attempt.kind === "guess" ? "Guess began" : "Clue began", redraw),
    h(
      "dl.panel",
      last && finding(last.category === "Big Question" ? "Question" : "Item", h("bdi", last.prompt)),
      finding("Heard", h("bdi", heard)),
      finding(
        "Ruling",
        `${dispute.explanation} As things are, it ${dispute.stands ? "counts" : "does not count"}.`,
      ),
    ),
    otherWords(context, dispute),
  );
}

/** @param {Playing<ChipGame>} context @param {ChipDispute} dispute */
function otherWords({ send, redraw }, { others }) {
  const label = "Dispute something else that was said";
  /** @param {Event & { target: HTMLSelectElement }} event */
  const onchange = ({ target }) => send({ type: "challenge", number: Number(target.value) }).then(redraw);
  return (
    others.length > 0 &&
    h(
      "select.other-words",
      { "aria-label": label, value: "", onchange },
      h("option", { value: "", disabled: true }, label),
      others.map(({ id, side, kind, mark, words }) =>
        h("option", { value: id }, `${side}, ${kind}. ${MARKS[mark]}`, words && `: “${words}”`),
      ),
    )
  );
}
