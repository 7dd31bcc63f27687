// The bar at the top of every screen.

import { confirmThat, openDialog } from "../dialogs/dialog.js";
import { shareDialog } from "../dialogs/share.js";
import { h } from "../dom.js";
import { tap } from "../link.js";
import { needsTap, speaksHere, toggleSpeech } from "../speech.js";
import { minutes } from "../words.js";
import { button } from "./controls.js";

export function header(now) {
  const game = now?.game;
  const atTable = now && now.stage !== "shelf";
  const quit = () =>
    confirmThat("Stop the referee?", "An unfinished game is kept, and can be resumed.", "Quit", () => tap("quit"));
  const sound = game && needsTap() ? "Tap for sound" : game && speaksHere() ? "Sound here: on" : "Sound here: off";
  return h(
    "header",
    h("a.brand", { href: "#" }, h("img", { src: "art/mark.svg", alt: "" }), "referee"),
    game?.timeLeft != null && h("span.clock", { role: "timer" }, minutes(game.timeLeft)),
    h(
      "nav",
      game && button(sound, toggleSpeech, { look: needsTap() ? "primary small" : "quiet" }),
      atTable && !now.calibration && h("a", { href: "#sheet" }, "Rules"),
      now && h("a", { href: "#games" }, "Past games"),
      atTable && now.own && button("Phones", () => openDialog(shareDialog), { look: "quiet" }),
      atTable && now.own && button("Quit", quit, { look: "quiet" }),
    ),
  );
}
