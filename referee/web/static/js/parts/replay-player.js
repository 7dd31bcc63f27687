// <replay-player game clip [photo]>: a clip with frame stepping. It fires `replayed` if it ends untouched.

import { h, patch } from "../dom.js";
import { button } from "./controls.js";

const INTO_FRAME = 0.002; // seconds: at a frame's exact time, a browser may show the one before

class ReplayPlayer extends HTMLElement {
  #times = [];
  #touched = false;
  #photo = false;
  #failed = false;

  get #video() {
    return this.querySelector("video");
  }

  /** Seconds into the clip where the viewer stopped it, or null. */
  get stoppedAt() {
    return this.#video.paused && !this.#video.ended ? this.#video.currentTime : null;
  }

  get #frame() {
    return Math.max(
      0,
      this.#times.findLastIndex((t) => t <= (this.#video?.currentTime ?? 0)),
    );
  }

  async connectedCallback() {
    this.#draw();
    this.#video.muted = true;
    this.#video.play().catch(() => {}); // it may be closed again before it starts
    this.#times = await fetch(this.#address("frames")).then(
      (got) => (got.ok ? got.json() : []),
      () => [],
    );
    this.#draw();
  }

  #address(kind, suffix = ".mp4") {
    const path = [
      this.getAttribute("game"),
      kind,
      ...this.getAttribute("clip")
        .replace(/\.mp4$/, suffix)
        .split("/"),
    ];
    return `/games/${path.map(encodeURIComponent).join("/")}`;
  }

  #touch(photo = false) {
    if (!this.#touched) this.dispatchEvent(new Event("touched"));
    [this.#touched, this.#photo] = [true, photo];
  }

  #show(frame) {
    this.#touch();
    this.#video.pause();
    const time = this.#times[Math.max(0, Math.min(frame, this.#times.length - 1))];
    if (time !== undefined) this.#video.currentTime = time + INTO_FRAME;
    this.#draw();
  }

  #draw() {
    const draw = () => this.#draw();
    const playing = this.#video && !this.#video.paused;
    const playOrPause = () => {
      this.#touch();
      playing ? this.#video.pause() : this.#video.play().catch(() => {});
    };
    const togglePhoto = () => {
      this.#touch(!this.#photo);
      this.#video.pause();
      draw();
    };
    const onerror = () => {
      this.#failed = true;
      draw();
    };
    const onended = () => this.#touched || this.dispatchEvent(new Event("replayed"));
    const step = (label, text, keys, by) =>
      h(
        "button",
        { "aria-label": label, "data-key": keys, "data-repeats": true, onclick: () => this.#show(this.#frame + by) },
        text,
      );
    const [frame, frames] = [this.#frame, this.#times.length];
    const video = { src: this.#address("video"), playsinline: true, hidden: this.#photo || this.#failed };
    const slider = { type: "range", "aria-label": "Frame", max: Math.max(0, frames - 1), value: frame };
    patch(this, [
      h(
        ".screen",
        h("video", {
          ...video,
          onplay: draw,
          onpause: draw,
          ontimeupdate: draw,
          onended,
          onerror,
          onclick: playOrPause,
        }),
        this.#photo && h("img", { src: this.#address("photo", ".jpg"), alt: "The deciding frames, side by side" }),
        this.#failed && !this.#photo && h("p", "This browser can't play the replay."),
      ),
      h(
        ".transport",
        button(playing ? "Stop" : "Play", playOrPause, { keys: "k", look: "play" }),
        step("One frame back", "‹", "arrowleft ,", -1),
        step("One frame on", "›", "arrowright .", 1),
        h("input", { ...slider, oninput: ({ target }) => this.#show(Number(target.value)) }),
        h("output", frames ? `${frame + 1} / ${frames}` : ""),
        this.hasAttribute("photo") && button("Photo finish", togglePhoto, { keys: "o", "aria-pressed": this.#photo }),
      ),
    ]);
  }
}

customElements.define("replay-player", ReplayPlayer);

// A browser has no `on…` properties for events of our own, and `patch` sets only those.
for (const name of ["touched", "replayed"]) addEventListener(name, (event) => event.target[`on${name}`]?.(), true);
