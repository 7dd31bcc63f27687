// The last ten seconds, for a slap that the referee missed. The game waits meanwhile.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { button } from "../parts/controls.js";
import "../parts/replay-player.js";
import { state, toast } from "../state.js";
import { closing, openDialog } from "./dialog.js";
import { playerButtons } from "./pickers.js";

export async function saveMistake() {
  const saved = await tap("wrong");
  if (saved) toast(`Saved as a test in ${saved.path}. Put the game right, and its truth follows.`, "good");
}

export async function showLastSeconds() {
  const { paused, figures } = state.now.game;
  const { clip } = (await tap("last-seconds")) ?? {};
  if (!clip) return;
  const playing = !paused && !figures;
  if (playing) tap("pause", { on: true });

  const describe = ({ game }) => {
    const saved = game.lastSeconds?.clip === clip && game.lastSeconds;
    const addSlap = (player) => {
      const stopped = document.querySelector("dialog replay-player")?.stoppedAt ?? null;
      tap("add-slap", { player, clip, t: stopped === null ? null : saved.start + stopped });
    };
    const body = [
      saved
        ? h("replay-player", { game: "this", clip })
        : h(".waiting", h(".spinner"), h("p", game.notices.replays ?? "Rewinding…")),
      h("p", "A missed slap? Stop the clip where the hand lands, and say whose it was."),
      h(
        ".row.apart",
        playerButtons(game.players, closing(addSlap)),
        button("The referee got this wrong", saveMistake, { keys: "w" }),
      ),
    ];
    return { title: "The last ten seconds", look: "wide", body };
  };
  openDialog(describe, () => playing && tap("pause", { on: false }));
}
