// Chooses the screen, and draws it again whenever anything changes.

import { keepAwake } from "./awake.js";
import { dialogFrame, settleDialog } from "./dialogs/dialog.js";
import { h, patch } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { connect } from "./link.js";
import { header } from "./parts/header.js";
import { calibration } from "./screens/calibration.js";
import { deal } from "./screens/deal.js";
import { ending } from "./screens/ending.js";
import { forgetGames, games } from "./screens/games.js";
import { scoreboard } from "./screens/scoreboard.js";
import { sheet } from "./screens/sheet.js";
import { speak } from "./speech.js";
import { change, drawWith, state, toast } from "./state.js";

const page = document.getElementById("page");
let shownScreen;

function screenFor(now) {
  const [route, ...rest] = location.hash.slice(1).split("/");
  if (!now) return waiting("Looking for the referee…");
  if (route === "games" || now.stage === "shelf") return games(now, ...rest);
  if (route === "sheet") return sheet(now);
  if (now.game) return now.game.figures ? ending(now) : scoreboard(now);
  if (now.calibration) return calibration(now);
  return now.naming ? deal(now) : waiting("Taking a seat…");
}

const waiting = (text) => h("main.waiting", { key: "waiting" }, h(".spinner"), h("p", text));

function draw() {
  const { now, connected, toasts } = state;
  const screen = screenFor(now);
  const messages = h(
    ".toasts",
    { role: "status" },
    toasts.map(({ text, kind }) => h("p.toast", { class: kind }, text)),
  );
  patch(page, [
    header(now),
    h(
      ".away",
      { role: "alert", hidden: connected || !now },
      "The referee has stopped. This page goes on when it is back.",
    ),
    screen,
    dialogFrame(messages),
    state.dialog ? "" : messages,
  ]);
  settleDialog();
  keepAwake(connected && now?.game && !now.game.figures);
  if (screen.props.key !== shownScreen) {
    shownScreen = screen.props.key;
    scrollTo(0, 0);
    const heading = page.querySelector("h1"); // so that the keyboard and a screen reader start at the top
    heading?.setAttribute("tabindex", -1);
    heading?.focus({ preventScroll: true });
  }
}

function receive(now) {
  const before = state.now?.run === now.run ? state.now : null;
  const sameGame = before?.game && before.game.number === now.game?.number;
  change({ now, connected: true, ...(!sameGame && before?.stage !== now.stage && { dialog: null, replay: null }) });

  const told = before ? (before.remarks.at(-1)?.[0] ?? 0) : (now.remarks.at(-2)?.[0] ?? 0);
  for (const [number, text] of now.remarks) if (number > told) toast(text);
  if (!sameGame) return;
  if (now.game.call && now.game.call.number !== before.game.call?.number) speak(now.game.call);
  const known = new Set(before.game.plays.map((play) => play.clip));
  const fresh = now.game.plays.findLast((play) => play.contested && play.clip && !known.has(play.clip));
  if (fresh && (!state.replay || state.replay.auto)) change({ replay: { clip: fresh.clip, auto: true } });
}

addEventListener("hashchange", () => {
  forgetGames();
  change({ dialog: null });
});
document.addEventListener("visibilitychange", draw); // a hidden page loses its lock on the screen
drawWith(draw);
listenForKeys();
connect(receive);
draw();
