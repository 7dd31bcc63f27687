// A slap's replay.

import { ReplayPlayer } from "../components/replay-player.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";

export const showReplay = (game, { clip, text, edition, still = false }) =>
  openDialog(Replay, { game, clip, text, edition, still });

/** The title follows the ruling, as the clip does. */
function Replay({ game, clip, text, edition, still, snapshot }) {
  const play = game === "this" ? snapshot?.game?.plays.find((each) => each.clip === clip) : null;
  return html`
    <${Dialog} title=${play?.text ?? text} wide>
      <${ReplayPlayer} game=${game} clip=${clip} edition=${edition} still=${still} />
    <//>
  `;
}
