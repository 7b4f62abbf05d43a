// Plays the judge's sounds, and reports how far each has come, so that the judge knows them when it hears them.

const REPORT_MS = 200;
const FADE_S = 0.04; // a sound that is cut off would click
const NUMBER_BYTES = 4;
const FULL_SCALE = 32_767;

/** @typedef {{ type: "progress", number: number, played_s: number, left_s: number }} Progress */
/** @typedef {{ source: AudioBufferSourceNode, volume: GainNode, start: number, end: number }} Voice */

export class Loudspeaker {
  /** @type {Map<number, Voice>} */
  #voices = new Map();
  #context;
  #onProgress;

  /**
   * @param {AudioContext} context
   * @param {(progress: Progress) => void} onProgress
   */
  constructor(context, onProgress) {
    this.#context = context;
    this.#onProgress = onProgress;
    setInterval(() => {
      for (const [number, voice] of this.#voices) this.#report(number, voice);
    }, REPORT_MS);
  }

  /** @param {ArrayBuffer} frame */
  play(frame) {
    const context = this.#context;
    const number = new DataView(frame).getUint32(0, true);
    const samples = new Int16Array(frame, NUMBER_BYTES);
    if (context.state !== "running" || !samples.length) return;
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    const channel = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) channel[at] = (samples[at] ?? 0) / FULL_SCALE;
    const source = new AudioBufferSourceNode(context, { buffer });
    const volume = new GainNode(context);
    source.connect(volume).connect(context.destination);
    source.onended = () => {
      volume.disconnect();
      if (this.#voices.get(number)?.source === source) this.#voices.delete(number);
    };
    source.start();
    const voice = { source, volume, start: context.currentTime, end: context.currentTime + buffer.duration };
    this.#voices.set(number, voice);
    this.#report(number, voice);
  }

  /** @param {number} number */
  stop(number) {
    const voice = this.#voices.get(number);
    if (!voice) return;
    const now = this.#context.currentTime;
    voice.end = Math.min(voice.end, now + FADE_S);
    voice.volume.gain.setValueAtTime(1, now).linearRampToValueAtTime(0, now + FADE_S);
    voice.source.stop(now + FADE_S);
    this.#report(number, voice);
    this.#voices.delete(number);
  }

  stopAll() {
    for (const number of this.#voices.keys()) this.stop(number);
  }

  /**
   * @param {number} number
   * @param {Voice} voice
   */
  #report(number, { start, end }) {
    const now = this.#context.currentTime;
    if (now < end) this.#onProgress({ type: "progress", number, played_s: now - start, left_s: end - now });
  }
}
