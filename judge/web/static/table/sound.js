// Lends the judge this page's microphone and loudspeaker. judge/web/_sound.py describes the socket.

import { Microphone } from "./sound-in.js";
import { Loudspeaker } from "./sound-out.js";

const RECONNECT_MS = 500;
const LOOK_MS = 500;
const STARTING_MS = 1500; // sound that is allowed to start has done so by then
const BUFFER_S = 0.04; // the browser shares the processor with Whisper, and a late buffer clicks
const MOST_LATENCY_S = 2;
const MOST_UNSENT_BYTES = 262_144; // over a second of sound; the server is not reading
const TAP_TO_HEAR = "Tap anywhere to let the page hear.";
const TAP_TO_PLAY = "Tap anywhere to let the page play sound.";

/** @typedef {{ type: "needs", hearing: boolean, playing: boolean } | { type: "stop", number: number }} Order */

/**
 * @param {(text: string) => void} onTrouble gets a sentence for the table, and "" once all is well again
 * @returns {{ listen(on: boolean): void }}
 */
export function connectSound(onTrouble) {
  /** @type {WebSocket} */
  let socket;
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Loudspeaker | undefined} */
  let loudspeaker;
  let needs = { hearing: true, playing: false }; // false where the machine or another page does the job
  let lastStatus = "";
  let lastTrouble = "";
  let heldSince = Number.POSITIVE_INFINITY;
  const microphone = new Microphone(audio, sendFrame, look);

  /** Made at the first need, so that a page that has no job leaves the sound card alone. */
  function audio() {
    if (!context) {
      context = new AudioContext({ latencyHint: BUFFER_S });
      loudspeaker = new Loudspeaker(context, (progress) => send(JSON.stringify(progress)));
      context.onstatechange = () => {
        if (context?.state !== "running") loudspeaker?.stopAll();
        look();
      };
    }
    return context;
  }

  /** @param {string | ArrayBuffer} data */
  function send(data) {
    if (socket.readyState === WebSocket.OPEN) socket.send(data);
  }

  /** @param {ArrayBuffer} frame */
  function sendFrame(frame) {
    sendStatus();
    if (socket.bufferedAmount < MOST_UNSENT_BYTES) send(frame);
  }

  function sendStatus() {
    if (!context || socket.readyState !== WebSocket.OPEN) return;
    const status = JSON.stringify({
      type: "status",
      rate: Math.round(context.sampleRate),
      can_play: context.state === "running",
      input_latency_s: rounded(microphone.latencyS),
      output_latency_s: rounded(context.baseLatency + (context.outputLatency ?? 0)),
    });
    if (status !== lastStatus) send(status);
    lastStatus = status;
  }

  function look() {
    const isHeld = (microphone.isOpen || needs.playing) && audio().state !== "running";
    // Once the microphone is open, most browsers need no tap.
    if (isHeld && (microphone.isOpen || navigator.userActivation?.hasBeenActive)) context?.resume();
    heldSince = isHeld ? Math.min(heldSince, performance.now()) : Number.POSITIVE_INFINITY;
    sendStatus();
    const trouble = troubleNow();
    if (trouble !== lastTrouble) onTrouble(trouble);
    lastTrouble = trouble;
  }

  function troubleNow() {
    if (needs.hearing && microphone.trouble) return microphone.trouble;
    if (performance.now() - heldSince < STARTING_MS) return "";
    if (needs.hearing && microphone.isOpen) return TAP_TO_HEAR;
    return needs.playing ? TAP_TO_PLAY : "";
  }

  /** @param {MessageEvent<string | ArrayBuffer>} message */
  function obey({ data }) {
    if (typeof data !== "string") return loudspeaker?.play(data);
    const order = /** @type {Order} */ (JSON.parse(data));
    if (order.type === "stop") return loudspeaker?.stop(order.number);
    needs = order;
    look();
  }

  function connect() {
    socket = new WebSocket(`ws://${location.host}/sound`);
    socket.binaryType = "arraybuffer";
    lastStatus = "";
    socket.onopen = look;
    socket.onmessage = obey;
    socket.onclose = () => {
      loudspeaker?.stopAll(); // the judge would not know the rest for its own
      setTimeout(connect, RECONNECT_MS);
    };
  }

  connect();
  setInterval(look, LOOK_MS);
  for (const gesture of ["click", "keydown"]) {
    const wake = () => {
      context?.resume();
      microphone.retry();
    };
    addEventListener(gesture, wake, { capture: true });
  }
  return { listen: (on) => microphone.want(on) };
}

/**
 * Up to the next twentieth of a second, so that a figure that wavers is not sent again and again.
 * @param {number} latencyS
 */
function rounded(latencyS) {
  return Math.min(Math.ceil((latencyS || 0) * 20) / 20, MOST_LATENCY_S);
}
