// The socket to the judge. It comes back by itself, and every state that it brings is whole.

/** @import { Pulse, Reply, Send, State } from "./protocol.d.ts" */
import { keepTime } from "./clock.js";
import { toast } from "./toast.js";

const RETRY_MS = 1000;
const SILENCE_MS = 8000; // pulses never stop, so a socket this quiet died while the screen was locked
const AWAY = { ok: false, text: "The judge is out of reach, so that may have changed nothing." };

/**
 * @template {State} S
 * @param {() => string} path
 * @param {object} page
 * @param {(state: S) => void} page.onState
 * @param {(isUp: boolean) => void} page.onLink
 * @param {(pulse: Pulse) => void} [page.onPulse]
 * @param {() => Promise<boolean>} [page.isGone] Asked before each new try, and a yes ends them.
 * @returns {Send} It shows a refusal, and then returns it.
 */
export function connect(path, page) {
  /** @type {Map<number, (reply: Reply) => void>} */
  const waiting = new Map();
  /** @type {WebSocket} */
  let socket;
  let [seen, lastId, watchdog] = ["", 0, 0];

  function open() {
    socket = new WebSocket(`ws://${location.host}${path()}`);
    socket.onopen = () => page.onLink(true);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    expectMore();
  }

  function expectMore() {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, SILENCE_MS);
  }

  function drop() {
    clearTimeout(watchdog);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    for (const settle of waiting.values()) settle(AWAY);
    waiting.clear();
    page.onLink(false);
    setTimeout(async () => (await page.isGone?.()) || open(), RETRY_MS);
  }

  /** @param {S | Pulse | (Reply & { type: "reply", id: number })} message */
  function receive(message) {
    expectMore();
    if (message.type === "reply") {
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
      return;
    }
    keepTime(message.now_s);
    if (message.type === "pulse") return page.onPulse?.(message);
    seen = message.seen;
    page.onState(message);
  }

  open();
  return async (message) => {
    /** @type {Reply} */
    const reply = await new Promise((settle) => {
      if (socket.readyState !== WebSocket.OPEN) return settle(AWAY);
      waiting.set(++lastId, settle);
      socket.send(JSON.stringify({ ...message, id: lastId, seen }));
    });
    if (!reply.ok) toast(reply.text);
    return reply;
  };
}
