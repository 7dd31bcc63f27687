// <live-picture>: the camera with what the referee sees. It asks for a picture only while somebody can see it.

import { state } from "../state.js";

const PICTURE_MS = 80;
const NO_PICTURE_MS = 400;
const SUITS = { S: "♠︎", H: "♥︎", D: "♦︎", C: "♣︎", "?": "" };

class LivePicture extends HTMLElement {
  #canvas = document.createElement("canvas");
  #inView = false;
  #watcher = new IntersectionObserver((entries) => (this.#inView = entries.at(-1).isIntersecting));

  async connectedCallback() {
    this.append(this.#canvas);
    this.#watcher.observe(this);
    while (this.isConnected) {
      const asked = performance.now();
      const seen = this.#inView && !document.hidden && state.connected;
      const shown = seen && (await this.#fetch().catch(() => false));
      if (seen) this.parentElement?.toggleAttribute("data-showing", shown);
      const wait = (seen && !shown ? NO_PICTURE_MS : PICTURE_MS) - (performance.now() - asked);
      await new Promise((done) => setTimeout(done, wait));
    }
    this.#watcher.disconnect();
  }

  async #fetch() {
    const response = await fetch("/picture.jpg");
    if (response.status !== 200) return false;
    const picture = await createImageBitmap(await response.blob());
    const { width, height } = picture;
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
      document.documentElement.style.setProperty("--aspect", width / height);
    }
    const pen = this.#canvas.getContext("2d", { alpha: false });
    pen.drawImage(picture, 0, 0);
    picture.close();
    for (const mark of JSON.parse(response.headers.get("x-marks"))) draw(pen, mark, mark.x * width, mark.y * height);
    return true;
  }
}

function draw(pen, { kind, label }, x, y) {
  const player = kind === "hand" && state.now.game?.players.find(({ name }) => name === label);
  const colour = player ? getComputedStyle(pen.canvas).getPropertyValue(`--seat-${player.colour % 8}`) : "#f6f7f9";
  pen.beginPath();
  pen.arc(x, y, kind === "hand" ? 24 : 13, 0, 2 * Math.PI);
  Object.assign(pen, {
    strokeStyle: kind === "hand" ? colour : "#4ade80",
    lineWidth: kind === "hand" ? 4 : 2,
  }).stroke();
  if (!label) return;
  const text = kind === "card" ? label.replace(/(?<=.)[SHDC?]$/, (suit) => SUITS[suit]) : label;
  Object.assign(pen, { font: "700 16px Roboto, sans-serif", textAlign: "center", textBaseline: "middle" });
  const [wide, above] = [pen.measureText(text).width + 12, y - (kind === "hand" ? 40 : 26)];
  pen.beginPath();
  pen.roundRect(x - wide / 2, above - 11, wide, 22, 6);
  Object.assign(pen, { fillStyle: kind === "hand" ? colour : "#0f141bd0" }).fill();
  Object.assign(pen, { fillStyle: kind === "hand" ? "#0f141b" : "#f6f7f9" }).fillText(text, x, above + 1);
}

customElements.define("live-picture", LivePicture);
