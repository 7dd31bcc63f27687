// One past game: its highlights, slaps and figures, and putting it right.

import { Button } from "../components/controls.js";
import { Figures } from "../components/figures.js";
import { Highlights } from "../components/highlights.js";
import { Title } from "../components/screen.js";
import { Exports, Loaded, outcome, ToTheTable, who } from "../components/season-parts.js";
import { Disputes, SlapList } from "../components/slap-list.js";
import { toast } from "../components/toasts.js";
import { askToConfirm } from "../dialogs/confirm.js";
import { askName, askRuling, askWinners } from "../dialogs/put-right.js";
import { showReplay } from "../dialogs/replay.js";
import { minutes, result, when } from "../format.js";
import { html, useEffect, useLayoutEffect, useState } from "../preact.js";
import { change, changing, useRequest } from "../season.js";
import { createStore, useStore } from "../store.js";

/** `name` is spelt as in the address. `slap` counts from 1, and opens that replay. */
export function PastGame({ snapshot, name, slap }) {
  const [answer, reload, refusal] = useRequest(`/games/${name}`);
  const game = answer?.deleted ? undefined : answer;
  // A dialog follows the game through this store, since another tab may change the game while the dialog is open.
  const [latest] = useState(() => createStore(game));
  useLayoutEffect(() => latest.set(game), [game]);
  const replay = (scramble) => showReplay(decodeURIComponent(name), { ...scramble, edition: `seen${game.seen}` });
  useEffect(() => {
    const wanted = game?.scrambles[slap - 1];
    if (wanted?.clip) replay(wanted);
  }, [Boolean(game)]);
  async function amend(tap, values) {
    const done = await change(`/games/${name}/do/${tap}`, { seen: latest.get().seen, ...values });
    if (done?.winners) toast(done.winners.length ? `Now ${result(done.winners)}.` : "Now the game has no winner.");
    if (done?.remark) toast(done.remark);
    reload();
    return done;
  }
  const links = html`<${ToTheTable} snapshot=${snapshot} /><a href="#games">‹ Past games</a>`;
  const named = (players) => players.map((player) => game.seats[player] ?? player);
  const told = game && { ...game, players: named(game.players), winners: named(game.winners) };
  const mayChange = snapshot.own && !game?.atTheTable;
  return html`
    <${Loaded} answer=${answer} refusal=${refusal} links=${links}>
      ${refusal && html`<${Title}>This game can't be shown<//>`}
      ${answer?.deleted && html`<${Deleted} name=${answer.deleted} own=${snapshot.own} onBack=${reload} />`}
      ${game &&
      html`
        <${Title} class="players">${who(told)}<//>
        <p>
          ${[when(game.started), minutes(game.seconds), game.demo && "Demo", outcome(told)].filter(Boolean).join(" · ")}
          ${game.winnersSet && ", by the table's word"}
        </p>
        ${game.copyOf &&
        html`<p class="notice">
          This is a copy. <a href="#games/${encodeURIComponent(game.copyOf)}">${game.copyOf}</a> counts in its place.
        </p>`}
        <${Unnamed} seats=${game.seats} onName=${mayChange && ((seat) => askName(latest, seat, amend))} />
        ${game.damage && html`<p role="status">${game.damage}</p>`}
        ${mayChange && html`<${Changes} game=${game} name=${name} latest=${latest} amend=${amend} onRefused=${reload} />`}
        ${game.atTheTable && html`<small>This game is still on the table, so it is put right there.</small>`}
        ${!game.callsOnly && html`<${Highlights} key=${game.seen} game=${decodeURIComponent(name)} />`}
        <${Disputes} disputes=${game.disputes} onReplay=${replay} />
        <${Slaps} game=${game} onReplay=${replay} onCorrect=${mayChange && (({ play }) => askRuling(latest, play, amend))} />
        <${Figures} ...${game.figures} />
        <${Exports} title="Export this game" files=${["CSV", "JSON"].map((kind) => [kind, `/games/${name}/export/game.${kind}`])} />
      `}
    <//>
  `;
}

function Deleted({ name, own, onBack }) {
  async function restore() {
    const back = await change("/season/do/restore", { game: name });
    if (back) location.replace(`#games/${encodeURIComponent(back.name)}`);
    onBack();
  }
  return html`
    <${Title}>This game has been deleted<//>
    <p>It counts for nothing until it is brought back.</p>
    ${own && html`<div class="row"><${Button} onClick=${restore}>Bring back<//></div>`}
  `;
}

function Unnamed({ seats, onName }) {
  const row = ([seat, name]) => html`
    <li key=${seat} class="row">
      <span>${name === seat ? `${seat} is nobody in particular.` : `${seat} was ${name} in this game.`}</span>
      ${onName && html`<${Button} class="small" onClick=${() => onName(seat)}>Name ${seat}<//>`}
    </li>
  `;
  const rows = Object.entries(seats).map(row);
  return rows.length > 0 && html`<ul class="stack">${rows}</ul>`;
}

function Changes({ game, name, latest, amend, onRefused }) {
  const busy = useStore(changing);
  async function remove() {
    if (!(await change(`/games/${name}/do/delete`))) return onRefused();
    toast("The game is deleted. It can be brought back under “Deleted games”.");
    location.hash = "games";
  }
  const askToDelete = () =>
    askToConfirm("Delete this game?", "It leaves the list and the standings. You can bring it back.", "Delete", remove);
  return html`
    <div class="row changes">
      ${!game.callsOnly && html`<${Button} disabled=${busy} onClick=${() => askWinners(latest, amend)}>Set the winner<//>`}
      ${game.inTheList && html`<${Button} disabled=${busy} onClick=${askToDelete}>Delete the game<//>`}
      ${game.lastCorrection &&
      html`<${Button} disabled=${busy} onClick=${() => amend("take-back")}>Take back: ${game.lastCorrection}<//>`}
      ${game.takenBack &&
      html`<${Button} disabled=${busy} onClick=${() => amend("put-back")}>Put back: ${game.takenBack}<//>`}
    </div>
  `;
}

function Slaps({ game, onReplay, onCorrect }) {
  const correct = (scramble) => onCorrect && html`
    <button class="amend" aria-label="Correct the slap at ${minutes(scramble.t)}" onClick=${() => onCorrect(scramble)}>
      Correct
    </button>
  `;
  if (!game.scrambles.length) return html`<p>Nobody slapped.</p>`;
  return html`
    <section class="stack">
      <h2>Slaps</h2>
      <${SlapList} label="Slaps" slaps=${game.scrambles} onReplay=${onReplay} beside=${correct} />
    </section>
  `;
}
