// Past games, and one game's slaps.

import { Field } from "../components/controls.js";
import { Figures } from "../components/figures.js";
import { Screen, Title } from "../components/screen.js";
import { toast } from "../components/toasts.js";
import { request, tap } from "../connection.js";
import { showReplay } from "../dialogs/replay.js";
import { listed, minutes, plural, result, when } from "../format.js";
import { html, useEffect, useState } from "../preact.js";

const who = ({ players, callsOnly }) => (callsOnly ? "Calls only" : listed(players));
const outcome = ({ winners, callsOnly }) => (callsOnly ? "No score" : winners.length ? result(winners) : "Unfinished");

/** The answer is undefined while on its way, and null if it was refused. */
function useRequest(path) {
  const [answer, setAnswer] = useState();
  const load = () => void request(path).then(setAnswer);
  useEffect(load, [path]);
  return [answer, load];
}

/** A new screen once the answer is there, so that its title gets the focus. */
const Loaded = ({ answer, links, children }) => html`
  <${Screen} key=${answer ? "loaded" : "loading"} class="results">
    <p class="row">${links}</p>
    ${answer === undefined ? html`<div class="waiting"><div class="spinner" /></div>` : children}
  <//>
`;

export function PastGames({ snapshot: { table, own } }) {
  const [answer, reload] = useRequest("/games");
  return html`
    <${Loaded} answer=${answer} links=${table && html`<a href="#">‹ The table</a>`}>
      ${answer && html`<${GameList} games=${answer.games} />`}
      ${answer && html`<${ClipLimit} mb=${answer.keepClips} editable=${own} onChanged=${reload} />`}
    <//>
  `;
}

function GameList({ games }) {
  const row = (game) => html`
    <li key=${game.name}>
      <a href="#games/${encodeURIComponent(game.name)}">
        <span class="what">
          <b>${who(game)}</b>
          <small>${when(game.started)} · ${minutes(game.seconds)} · ${plural(game.slaps, "slap")}</small>
        </span>
        <span>${outcome(game)}</span>
      </a>
    </li>
  `;
  return html`
    <${Title}>Past games<//>
    ${games.length ? html`<ol class="list">${games.map(row)}</ol>` : html`<p>No games yet.</p>`}
  `;
}

function ClipLimit({ mb, editable, onChanged }) {
  async function send(typed) {
    const done = await tap("keep-clips", { mb: Number(typed) });
    if (done) toast(`Replays are kept up to ${typed} MB. ${plural(done.cleared, "file")} cleared.`, "good");
    onChanged();
  }
  const input = { label: "Megabytes of replays", type: "number", min: 0, placeholder: "MB" };
  return html`
    <section class="panel">
      <h2>Room for replays</h2>
      <p>The newest ${mb.toLocaleString()} MB of replays are kept. Records are never cleared.</p>
      ${editable && html`<${Field} key=${mb} ...${input} verb="Set the limit" send=${send} />`}
    </section>
  `;
}

/** `name` is spelt as in the address. `slap` counts from 1, and opens that replay. */
export function PastGame({ snapshot, name, slap }) {
  const [game] = useRequest(`/games/${name}`);
  const replay = (scramble) => showReplay(decodeURIComponent(name), scramble);
  useEffect(() => {
    const wanted = game?.scrambles[slap - 1];
    if (wanted?.clip) replay(wanted);
  }, [game]);
  const links = html`${snapshot.game && html`<a href="#">‹ The table</a>`}<a href="#games">‹ Past games</a>`;
  return html`
    <${Loaded} answer=${game} links=${links}>${game && html`<${GameDetails} game=${game} onReplay=${replay} />`}<//>
  `;
}

function GameDetails({ game, onReplay }) {
  const rows = game.scrambles.map(
    (scramble) => html`
      <li class=${scramble.verdict}>
        <button disabled=${!scramble.clip} onClick=${() => onReplay(scramble)}>
          <time>${minutes(scramble.t)}</time>
          <span class="what">${scramble.text}</span>
          <span class="go">${scramble.clip ? "Replay" : "No replay"}</span>
        </button>
      </li>
    `,
  );
  return html`
    <${Title}>${who(game)}<//>
    <p>${when(game.started)} · ${minutes(game.seconds)} · ${outcome(game)}</p>
    ${rows.length ? html`<ol class="list" aria-label="Slaps">${rows}</ol>` : html`<p>Nobody slapped.</p>`}
    <${Figures} ...${game.figures} />
  `;
}
