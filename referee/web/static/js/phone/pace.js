// How much the Wi-Fi carries. No step changes the picture's size, which would make the referee begin its watch again.

/** `bits` a second are for H.264, and `quality` for JPEG. Frames go last, since they time the slaps. */
export const STEPS = [
  { bits: 4e6, quality: 0.7, fps: 30 },
  { bits: 2e6, quality: 0.5, fps: 30 },
  { bits: 1e6, quality: 0.35, fps: 30 },
  { bits: 5e5, quality: 0.35, fps: 15 },
  { bits: 3e5, quality: 0.25, fps: 10 },
];
const SLOW_MS = 300; // for a post and its answer. Jitter makes some that slow, and a narrow link all of them.
const SLOW_FOR_MS = 1500;
const SETTLING_MS = 1000; // in which frames of the step before are still on their way
const CALM_MS = [5000, 60000]; // before a step up: at first, and at most, once steps up have failed
const EARLY_MS = 8; // a camera's frames don't come exactly on time
const BRISK_MS = 150; // A link whose posts take longer than this has no room for extra frames.

export class Pace {
  #level = 0;
  #changed = -Infinity;
  #rose = false;
  #calm = CALM_MS[0];
  #slowSince = null;
  #due = -Infinity; // when the step's next frame is
  #extraFrom = -Infinity; // when extra frames may be tried again
  #extraWait = CALM_MS[0];
  #sentExtra = false;

  get step() {
    return STEPS[this.#level];
  }

  get thinned() {
    return this.step.fps < STEPS[0].fps;
  }

  /** Whether to send the frame of that time. With `everyFrame`, a good link also takes those beyond the step's. */
  takes(captured, everyFrame = false) {
    const interval = 1000 / this.step.fps;
    if (captured >= this.#due - EARLY_MS) {
      this.#due = Math.max(this.#due, captured - interval / 2) + interval;
      return true;
    }
    const extra = everyFrame && !this.#level && captured >= this.#extraFrom;
    this.#sentExtra ||= extra;
    return extra;
  }

  /** Sends no extra frames for a while. That while is doubled each time that they soon prove too many again. */
  easeOff(now) {
    if (this.#sentExtra) {
      this.#extraWait = now - this.#extraFrom < CALM_MS[0] ? Math.min(2 * this.#extraWait, CALM_MS[1]) : CALM_MS[0];
    }
    [this.#extraFrom, this.#sentExtra] = [now + this.#extraWait, false];
  }

  answered(sent, now) {
    if (now - sent > BRISK_MS) this.easeOff(now);
    this.#slowSince = now - sent > SLOW_MS ? (this.#slowSince ?? sent) : null;
    if (this.#slowSince !== null) {
      if (now - this.#slowSince > SLOW_FOR_MS) this.fellBehind(now);
    } else if (this.#level && now - this.#changed > this.#calm) {
      [this.#level, this.#changed, this.#rose] = [this.#level - 1, now, true];
    }
  }

  fellBehind(now) {
    this.easeOff(now);
    if (!this.#rose && now - this.#changed < SETTLING_MS) return;
    if (this.#rose) this.#calm = now - this.#changed < CALM_MS[0] ? Math.min(2 * this.#calm, CALM_MS[1]) : CALM_MS[0];
    this.#level = Math.min(this.#level + 1, STEPS.length - 1);
    [this.#changed, this.#rose, this.#slowSince] = [now, false, null];
  }
}
