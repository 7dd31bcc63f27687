// Makes packets of a video's frames: H.264, or JPEG where the browser has no encoder that works.

const LONGEST_SIDE = 1280;
const MOST_WAITING = 4; // frames inside the encoder; a phone that is hot or busy leaves the next ones out
const STUCK_MS = 2000;
const MOST_FAULTS = 3;

export class Encoder {
  codec = "VideoEncoder" in window ? "h264" : "mjpeg";
  #onPacket;
  // Frames go through a canvas, since a phone's own lie on their side, and no encoder passes their rotation on.
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { alpha: false })
  );
  /** @type {VideoEncoder | null} */
  #h264 = null;
  #settings = "";
  /** @type {Promise<unknown>} */
  #jpegs = Promise.resolve();
  #waiting = []; // capture times
  #wantsKey = true;
  #faults = 0;

  /** `onPacket` gets { captured, key, bytes }, in order. */
  constructor(onPacket) {
    this.#onPacket = onPacket;
  }

  get busy() {
    return this.#waiting.length >= MOST_WAITING;
  }

  /** `step` is one of the pace's. */
  encode(video, captured, step) {
    if (captured - this.#waiting[0] > STUCK_MS) this.fault();
    if (this.busy || !this.#draw(video)) return;
    this.#waiting.push(captured);
    try {
      if (this.codec === "h264") this.#asH264(captured, step.bits);
      else this.#asJpeg(captured, step.quality);
    } catch {
      this.fault();
    }
  }

  askForKey() {
    this.#wantsKey = true;
  }

  /** The referee has seen its frames. */
  worked() {
    this.#faults = 0;
  }

  fault() {
    this.reset();
    if (++this.#faults >= MOST_FAULTS) this.codec = "mjpeg";
  }

  /** Forgets the frames that are on their way through it. */
  reset() {
    if (this.#h264?.state === "configured") this.#h264.close();
    [this.#h264, this.#settings, this.#waiting] = [null, "", []];
  }

  #draw(video) {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => 2 * Math.round((side * scale) / 2));
    const { canvas } = this.#context;
    if (!width || !height) return false;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.drawImage(video, 0, 0, width, height);
    return true;
  }

  #asH264(captured, bitrate) {
    const { canvas } = this.#context;
    const { width, height } = canvas;
    this.#h264 ??= new VideoEncoder({ output: (chunk) => this.#takeChunk(chunk), error: () => this.fault() });
    const settings = `${width} ${height} ${bitrate}`;
    if (settings !== this.#settings) {
      this.#settings = settings;
      // Baseline holds no frame back. Safari gives nothing in real time unless it has both rates.
      /** @type {Omit<VideoEncoderConfig, "width" | "height">} */
      const kind = { codec: "avc1.420028", avc: { format: "annexb" }, latencyMode: "realtime" };
      this.#h264.configure({ ...kind, width, height, bitrate, framerate: 30 });
      this.#wantsKey = true;
    }
    const frame = new VideoFrame(canvas, { timestamp: Math.round(captured * 1000) });
    try {
      this.#h264.encode(frame, { keyFrame: this.#wantsKey });
    } finally {
      frame.close();
    }
    this.#wantsKey = false;
  }

  #takeChunk(chunk) {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    this.#give({ captured: chunk.timestamp / 1000, key: chunk.type === "key", bytes });
  }

  #asJpeg(captured, quality) {
    const blob = new Promise((resolve) => this.#context.canvas.toBlob(resolve, "image/jpeg", quality));
    this.#jpegs = this.#jpegs
      .then(async () => new Uint8Array(await (await blob).arrayBuffer()))
      .then((bytes) => this.#waiting.includes(captured) && this.#give({ captured, key: true, bytes }))
      .catch(() => this.reset());
  }

  #give(packet) {
    this.#waiting = this.#waiting.filter((captured) => captured > packet.captured + 1); // it may have skipped some
    this.#onPacket(packet);
  }
}
