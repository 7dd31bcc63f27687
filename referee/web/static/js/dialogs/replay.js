// A slap's replay.

import { ReplayPlayer } from "../components/replay-player.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";

export const showReplay = (game, { clip, text }) => openDialog(Replay, { game, clip, text });

const Replay = ({ game, clip, text }) => html`
  <${Dialog} title=${text} wide><${ReplayPlayer} game=${game} clip=${clip} /><//>
`;
