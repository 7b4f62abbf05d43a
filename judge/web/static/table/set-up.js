// Before a game: who plays, and with which microphone.

/** @import { Context } from "./context.d.ts" */
import { button, icon } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { downloads, lyricsOffer } from "./downloads.js";
import { microphonePicker } from "./microphone.js";
import { chosenSides, nameList } from "./names.js";
import { panelButton } from "./panels.js";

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
        theGame(),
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
  /** @param {boolean} practice */
  const begin = (practice) => send({ type: "begin", sides: chosenSides(), practice });
  const isNew = !state.has_practised;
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
    h("p.quiet", "3 to 10 players, clockwise round the table. A team can name its members: Reds=Ann+Bo"),
    nameList(context),
    state.is_starting
      ? h("p.starting", { role: "status" }, "The game starts as soon as I’m ready…")
      : h(
          "div.row",
          h("button.big.main", icon("play"), first),
          button(second, () => begin(!isNew)),
        ),
  );
}

/** @param {Context} context */
function resumeOffer({ state: { resumable }, send }) {
  if (!resumable || resumable.is_over) return null;
  const who = new Intl.ListFormat("en-GB").format(resumable.sides);
  return h(
    "section.panel.resume",
    h("p", h("b", `A game stopped in round ${Math.max(resumable.round, 1)}. `), h("bdi.quiet", who)),
    button("Go on with it", () => send({ type: "resume_game", text: resumable.id }), { class: "main" }),
  );
}

function theGame() {
  return h(
    "section.panel.stack",
    h("h2", "The song game"),
    h(
      "ol.steps",
      h("li", "One of you says ", h("b", "“The trigger word is moon.”")),
      h("li", "The rest race to ", h("b", "sing five words"), " of a real song with it."),
      h("li", "First to sing rolls the dice. ", h("b", "No song twice!")),
    ),
  );
}
