// Runs on the audio thread, and cuts the microphone's sound into frames of 16-bit stereo.

/**
 * What the audio thread has in place of a window.
 * @typedef {object} AudioScope
 * @property {number} sampleRate
 * @property {number} currentTime
 * @property {new () => { port: MessagePort }} AudioWorkletProcessor
 * @property {(name: string, processor: new () => object) => void} registerProcessor
 */
const scope = /** @type {AudioScope} */ (/** @type {unknown} */ (globalThis));

const FRAME_S = 0.05;
const MOST_INSTANTS = 16_000; // keeps a frame within the server's limit at any rate
const FULL_SCALE = 32_767;

/** @param {number} sample */
const asInteger = (sample) => Math.round(Math.max(-1, Math.min(1, sample)) * FULL_SCALE);

class Framer extends scope.AudioWorkletProcessor {
  frame = new Int16Array(2 * Math.min(Math.round(scope.sampleRate * FRAME_S), MOST_INSTANTS));
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    const [left, right = left] = inputs[0] ?? [];
    for (let at = 0; left && right && at < left.length; at++) {
      this.frame[this.filled++] = asInteger(left[at] ?? 0);
      this.frame[this.filled++] = asInteger(right[at] ?? 0);
      if (this.filled === this.frame.length) {
        this.port.postMessage({ frame: this.frame.buffer, time: scope.currentTime });
        this.filled = 0;
      }
    }
    return true;
  }
}

scope.registerProcessor("framer", Framer);
