// The table screen: draws the judge's state, and sends the table's taps.

/** @import { HostState } from "../shared/protocol.d.ts" */
/** @import { Context, PanelName } from "./context.d.ts" */
import { stayAwake } from "../shared/awake.js";
import { connect } from "../shared/connection.js";
import { h, render } from "../shared/dom.js";
import { rememberGame } from "./choice.js";
import { gameScreen } from "./game.js";
import { showLevel } from "./microphone.js";
import { panel } from "./panels.js";
import { hasSound } from "./rules.js";
import { setUpScreen } from "./set-up.js";
import { connectSound } from "./sound.js";
import { showWords } from "./stage.js";
import { showPlaying } from "./waveform.js";

const LAST_GAME = "game"; // in sessionStorage, so that a reload remembers it too

const screen = /** @type {Element} */ (document.getElementById("screen"));
const said = /** @type {Element} */ (document.getElementById("said"));

/** @type {HostState | null} */
let state = null;
/** @type {PanelName | null} */
let openPanel = null;
let [isLinked, isNewLink, soundTrouble] = [true, false, ""];

const sound = connectSound((text) => {
  soundTrouble = text;
  redraw();
});

const send = connect(() => "/socket", {
  onState,
  onPulse(pulse) {
    showLevel(pulse);
    showPlaying(pulse);
    showWords(pulse);
  },
  onLink(isUp) {
    isLinked = isNewLink = isUp;
    redraw();
  },
});

/** @param {HostState} fresh */
function onState(fresh) {
  const lastGame = sessionStorage.getItem(LAST_GAME);
  // The judge was restarted under a game that this page was showing.
  if (isNewLink && fresh.resumable?.id === lastGame) send({ type: "resume_game", text: lastGame });
  else if (!fresh.is_starting) sessionStorage.setItem(LAST_GAME, fresh.game_id);
  const needsTheTable = isTimed(fresh) && !isTimed(state) && !fresh.game?.is_paused;
  if (needsTheTable && openPanel === "phones") openPanel = null;
  isNewLink = false;
  state = fresh;
  rememberGame(state);
  sound.listen(state.microphone.is_browser);
  stayAwake(state.game !== null && state.game.phase !== "over");
  redraw();
}

/** @param {HostState | null} shown */
function isTimed(shown) {
  const game = shown?.game;
  return Boolean(game?.clock || (game?.kind === "chips" && game.top));
}

function redraw() {
  const usesSound = state && (hasSound(state) || state.microphone.is_browser);
  const trouble = isLinked
    ? state?.failure || (usesSound && soundTrouble) || state?.microphone.trouble
    : state?.failure ||
      "The judge has stopped, or is out of reach. Start it again, and this page will go on by itself.";
  const banner = h("p.banner", { role: "alert" }, trouble);
  if (!state) return render(screen, banner);
  /** @type {Context} */
  const context = {
    state,
    send,
    redraw,
    openPanel(name) {
      openPanel = name;
      redraw();
    },
  };
  const { game, events } = state;
  const page = game ? gameScreen({ ...context, game }) : setUpScreen(context);
  render(screen, banner, page, openPanel && panel(openPanel, context));
  const latest = events.filter((event) => event.is_latest);
  render(said, h("p", { key: latest.at(-1)?.number }, latest.map((event) => event.text).join(" ")));
}
