// The last ten seconds, for a slap that the referee missed. The game waits meanwhile.

import { Button } from "../components/controls.js";
import { ReplayPlayer } from "../components/replay-player.js";
import { PlayerButtons } from "../components/seats.js";
import { toast } from "../components/toasts.js";
import { connection, sameGame, tap } from "../connection.js";
import { html, useRef } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";

export async function saveMistake() {
  const saved = await tap("wrong");
  if (saved) toast(`Saved as a test in ${saved.path}. Put the game right, and its truth follows.`, "good");
}

export async function showLastSeconds() {
  const { snapshot } = connection.get();
  const answer = await tap("last-seconds");
  if (!answer || !sameGame(snapshot, connection.get().snapshot)) return;
  const playing = !snapshot.game.paused && !snapshot.game.figures;
  openDialog(LastSeconds, { clip: answer.clip }, () => playing && tap("pause", { on: false }));
  if (playing) tap("pause", { on: true });
}

function LastSeconds({ clip, snapshot: { game }, close }) {
  const video = useRef();
  function addSlap(player) {
    const { paused, ended, currentTime } = video.current ?? {};
    tap("add-slap", { player, clip, t: paused && !ended ? game.lastSeconds.start + currentTime : null });
    close();
  }
  return html`
    <${Dialog} title="The last ten seconds" wide>
      ${
        game.lastSeconds?.clip === clip
          ? html`<${ReplayPlayer} game="this" clip=${clip} videoRef=${video} />`
          : html`<div class="waiting"><div class="spinner" /><p>${game.notices.replays ?? "Rewinding…"}</p></div>`
      }
      ${!game.callsOnly && html`<p>A missed slap? Stop the clip where the hand lands, and say whose it was.</p>`}
      <div class="row apart">
        <${PlayerButtons} players=${game.players} onPick=${addSlap} />
        <${Button} keys="w" onClick=${saveMistake}>The referee got this wrong<//>
      </div>
    <//>
  `;
}
