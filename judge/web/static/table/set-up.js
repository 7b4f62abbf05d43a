// Before a game: which one, who plays, and with which microphone.

/** @import { Context } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { deckPicker } from "./chips/deck.js";
import { chosenGame, howItGoes } from "./choice.js";
import { downloads, lyricsOffer } from "./downloads.js";
import { microphonePicker } from "./microphone.js";
import { chosenSides, nameList } from "./names.js";
import { panelButton } from "./panels.js";

const WHO = {
  songs: "3 to 10 players, clockwise round the table. A team can name its members: Reds=Ann+Bo",
  chips: "2 to 4 teams, clockwise. Name the members, and I’ll say who gives the clues.",
};

/** @param {Context} context */
export function setUpScreen(context) {
  const { state } = context;
  return h(
    "div.set-up",
    { key: "set-up" },
    h(
      "header",
      h("h1", icon("note"), "Singing Judge"),
      h(
        "nav.row",
        panelButton("rules", context),
        (state.voices.length > 0 || state.voices_trouble) && panelButton("voices", context),
        panelButton("phones", context),
        panelButton("songbook", context),
      ),
    ),
    h(
      "main",
      h("div.players", resumeOffer(context), players(context)),
      h(
        "div.stack",
        howItGoes(context),
        lyricsOffer(context),
        h("section.panel.stack", h("h2", "Say something"), microphonePicker(context), downloads(context)),
        h("p.notice", { role: "status" }, state.notice),
      ),
    ),
  );
}

/** @param {Context} context */
function players(context) {
  const { state, send } = context;
  const game = chosenGame(state);
  const isSongs = game === "songs";
  /** @param {boolean} practice */
  const begin = (practice) => send({ type: "begin", game, sides: chosenSides(game), practice });
  const isNew = isSongs && !state.has_practised;
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    begin(isNew);
  }
  const [first, second] = isNew ? ["Practise, then play", "Skip the practice"] : ["Play", "Practise first"];
  return h(
    "form.panel",
    { onsubmit },
    h("h2", "Who’s playing?"),
    h("p.quiet", WHO[game]),
    nameList(context, game),
    !isSongs && deckPicker(context),
    state.is_starting
      ? h("p.starting", { role: "status" }, "The game starts as soon as I’m ready…")
      : h(
          "div.row",
          h("button.big.main", icon("play"), first),
          isSongs && button(second, () => begin(!isNew)),
        ),
  );
}

/** @param {Context} context */
function resumeOffer({ state: { resumable }, send }) {
  if (!resumable || resumable.is_over) return null;
  const where = resumable.game === "chips" ? "chip game stopped in turn" : "game stopped in round";
  const who = new Intl.ListFormat("en-GB").format(resumable.sides);
  return h(
    "section.panel.resume",
    h("p", h("b", `A ${where} ${Math.max(resumable.round, 1)}. `), h("bdi.quiet", who)),
    button("Go on with it", () => send({ type: "resume_game", text: resumable.id }), { class: "main" }),
  );
}
