// The browser's microphone: opens it, keeps it open, and says why when it cannot.

const RETRY_MS = 2000;
const STALE_S = 1.5; // sent later than this, the judge's own voice would no longer be known by its time

// Browsers take singing for noise, and their gain control hides where a take begins.
const UNFILTERED = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
  voiceIsolation: false,
  channelCount: { ideal: 2 }, // the voice may be on an interface's second input
};

const ASKING = "Allow this page to use the microphone, so that the judge can hear.";
const UNUSABLE = "The browser cannot open the microphone. Close other programs that use it.";
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError:
    "This page may not use the microphone. Allow it beside the browser's address bar, then tap anywhere.",
  NotFoundError: "The browser finds no microphone. Plug one in.",
  NotSupportedError: "This browser cannot listen. Open the page in Chrome, Edge, Firefox or Safari.",
};

export class Microphone {
  trouble = "";
  latencyS = 0;
  #isWanted = false;
  #isOpening = false;
  #isRefused = false;
  /** @type {{ stream: MediaStream, source: AudioNode } | null} */
  #open = null;
  /** @type {AudioWorkletNode | null} */
  #framer = null;
  #context;
  #onFrame;
  #onChange;

  /**
   * @param {() => AudioContext} context
   * @param {(frame: ArrayBuffer) => void} onFrame
   * @param {() => void} onChange
   */
  constructor(context, onFrame, onChange) {
    this.#context = context;
    this.#onFrame = onFrame;
    this.#onChange = onChange;
    // After a refusal, asking by the clock would bring the browser's question back again and again.
    setInterval(() => this.#isRefused || this.retry(), RETRY_MS);
    navigator.permissions
      ?.query({ name: /** @type {PermissionName} */ ("microphone") })
      .then((permission) => {
        permission.onchange = () => permission.state === "granted" && this.retry();
      })
      .catch(() => {}); // not every browser tells
  }

  get isOpen() {
    return this.#open !== null;
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#close();
    this.trouble = "";
    this.#onChange();
    this.retry();
  }

  async retry() {
    if (!this.#isWanted || this.#isOpening || this.#open) return;
    this.#isOpening = true;
    const asking = setTimeout(() => this.#report(ASKING), RETRY_MS);
    let fault = "";
    try {
      await this.#start();
    } catch (error) {
      fault = error instanceof Error ? error.name : "Error";
    }
    clearTimeout(asking);
    this.#isOpening = false;
    this.#isRefused = fault === "NotAllowedError";
    if (!this.#isWanted) this.#close();
    this.#report(fault && (TROUBLES[fault] ?? UNUSABLE));
  }

  async #start() {
    const context = this.#context();
    if (!navigator.mediaDevices || !context.audioWorklet) throw new DOMException("", "NotSupportedError");
    this.#framer ??= await this.#makeFramer(context);
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
    const source = context.createMediaStreamSource(stream);
    source.connect(this.#framer);
    this.#open = { stream, source };
    for (const track of stream.getAudioTracks()) {
      this.latencyS = /** @type {{ latency?: number }} */ (track.getSettings()).latency ?? 0;
      track.onended = () => {
        this.#close();
        this.retry();
      };
    }
  }

  /** @param {AudioContext} context */
  async #makeFramer(context) {
    await context.audioWorklet.addModule(new URL("sound-worklet.js", import.meta.url));
    const framer = new AudioWorkletNode(context, "framer", {
      channelCount: 2,
      channelCountMode: "clamped-max",
    });
    framer.port.onmessage = ({ data }) => {
      if (this.#open && context.currentTime - data.time < STALE_S) this.#onFrame(data.frame);
    };
    framer.connect(context.destination); // it puts out silence, but a node that leads nowhere may not be run
    return framer;
  }

  #close() {
    this.#open?.source.disconnect();
    for (const track of this.#open?.stream.getTracks() ?? []) track.stop();
    this.#open = null;
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = this.#isWanted ? trouble : "";
    this.#onChange();
  }
}
