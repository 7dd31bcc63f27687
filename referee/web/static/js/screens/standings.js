// The season: who wins, against whom, and how fast.

import { Button } from "../components/controls.js";
import { FormPlot } from "../components/form-plot.js";
import { Title } from "../components/screen.js";
import { Exports, Loaded, Notices, SpanPicker, ToTheTable } from "../components/season-parts.js";
import { seatStyle } from "../components/seats.js";
import { toast } from "../components/toasts.js";
import { showReplay } from "../dialogs/replay.js";
import { dayOf, listed, ms, plural, when } from "../format.js";
import { html, useState } from "../preact.js";
import { change, span, useRequest, withQuery } from "../season.js";
import { useStore } from "../store.js";

const HEADINGS = ["Player", "Wins", "Games", "Slaps won", "Bad slaps", "Median reaction"];
const FIRST_PAIRS = 28; // those of a full table; the others are shown on request

export function Standings({ snapshot }) {
  const days = useStore(span);
  const [season, reload, refusal] = useRequest(withQuery("/season/standings", days));
  const file = ([text, name]) => [text, withQuery(`/season/export/${name}`, days)];
  const files = Object.entries({ "Standings as CSV": "standings.csv", "Games as CSV": "season.csv", "All as JSON": "season.json" });
  return html`
    <${Loaded} answer=${season} refusal=${refusal} links=${html`<${ToTheTable} snapshot=${snapshot} />`}>
      <${Title}>Standings<//>
      <${SpanPicker} />
      ${season &&
      html`
        <${Notices} ...${season} />
        <p>${counted(season)}</p>
        ${season.games > 0 && html`<${Season} season=${season} />`}
        ${snapshot.own && (season.names.length > 1 || season.merges.length > 0) && html`<${Names} ...${season} onChanged=${reload} />`}
        ${season.games > 0 && !season.waiting && html`<${Exports} title="Export" files=${files.map(file)} />`}
      `}
    <//>
  `;
}

function counted({ games, unfinished, calls_only, demos, copies, demo_only, unnamed, unreadable }) {
  const left = [
    calls_only && plural(calls_only, "calls-only game"),
    demos && plural(demos, "demo"),
    copies && (copies === 1 ? "1 copy of a game" : `${copies} copies of games`),
    unreadable.length && `${plural(unreadable.length, "game")} that can't be read`,
  ].filter(Boolean);
  const sentences = [
    games ? `${plural(games, "game")}.` : "No games to count.",
    demo_only && "This is the demo, which counts only until you have played.",
    unfinished && `Of ${unfinished} with no winner, only the slaps count.`,
    unnamed && `${plural(unnamed, "game")} had unnamed players, who have no standing: open each under Past games to name them.`,
    left.length && `Left out: ${listed(left)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function Season({ season: { players, disputes, head_to_head, records } }) {
  // Those who are plotted come first, so that no two of them share a colour.
  const unplotted = ({ form }) => Number(!form.length);
  const order = players.toSorted((one, other) => unplotted(one) - unplotted(other)).map(({ player }) => player);
  const colourOf = (name) => order.indexOf(name);
  return html`
    <div class="figures season">
      ${players.length > 0 &&
      html`
        <${Table} players=${players} disputes=${disputes} colourOf=${colourOf} />
        <${FormPlot} players=${players} colourOf=${colourOf} />
      `}
      ${head_to_head.length > 0 && html`<${HeadToHead} pairs=${head_to_head} colourOf=${colourOf} />`}
      ${records.length > 0 && html`<${Records} records=${records} />`}
    </div>
  `;
}

function Table({ players, disputes, colourOf }) {
  const row = (each) => html`
    <tr key=${each.player}>
      <th scope="row" style=${seatStyle(colourOf(each.player))}><span>${each.player}</span></th>
      <td><b>${each.estimated_wins > 0 && "≈"}${each.wins}</b></td>
      ${[each.games, each.slaps_won, each.bad_slaps, ms(each.median_reaction)].map((cell) => html`<td>${cell}</td>`)}
    </tr>
  `;
  const whose = (key) => listed(players.filter((each) => each[key]).map((each) => `${each[key]} for ${each.player}`));
  return html`
    <section class="panel stack">
      <div class="scrolls" tabindex="0">
        <table aria-label="Standings">
          <thead><tr>${HEADINGS.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
          <tbody>${players.map(row)}</tbody>
        </table>
      </div>
      ${whose("shared_wins") && html`<small>Shared wins are among these: ${whose("shared_wins")}.</small>`}
      ${whose("estimated_wins") &&
      html`<small>≈ Wins on estimated counts: ${whose("estimated_wins")}. Setting a game's winner settles it.</small>`}
      ${disputes.map((sentence) => html`<small>${sentence}</small>`)}
      <small>Reactions are the camera's estimates, good to about a frame.</small>
    </section>
  `;
}

function HeadToHead({ pairs, colourOf }) {
  const [all, showAll] = useState(false);
  const shown = all ? pairs : pairs.slice(0, FIRST_PAIRS);
  const name = (player) => html`<span class="name" style=${seatStyle(colourOf(player))}>${player}</span>`;
  const row = ({ players: [one, other], games, wins, duels }) => html`
    <li>
      ${name(one)}<b>${wins.join(" – ")}</b>${name(other)}
      <small>${games ? `${plural(games, "game")} together` : "No finished game yet"} · duels ${duels.join(" – ")}</small>
    </li>
  `;
  return html`
    <section class="panel">
      <h2>Head to head</h2>
      <ol class="pairs">${shown.map(row)}</ol>
      ${shown.length < pairs.length && html`<${Button} onClick=${() => showAll(true)}>Show all ${pairs.length} pairs<//>`}
    </section>
  `;
}

function Records({ records }) {
  const row = ({ title, figure, players, game, started, clip, slapped }) => html`
    <li key=${title} class="row">
      <span class="what">
        <small>${title}</small>
        <b>${figure}</b>
        <span>${listed(players)}, <a href="#games/${encodeURIComponent(game)}">${dayOf(started)}</a></span>
      </span>
      ${clip
        ? html`<${Button} aria-label="Replay: ${title}" onClick=${() => showReplay(game, { clip, text: title, edition: Date.now() })}>Replay<//>`
        : html`<small>${slapped ? "No replay" : "Not slapped"}</small>`}
    </li>
  `;
  return html`
    <section class="panel">
      <h2>Records</h2>
      <ol class="records">${records.map(row)}</ol>
      ${records.some(({ figure }) => figure.includes("≈")) && html`<small>≈ is an estimate.</small>`}
    </section>
  `;
}

function Names({ names, merges, onChanged }) {
  const none = { name: "", into: "" };
  const [pair, setPair] = useState(none);
  async function merge() {
    if (!(await change("/season/do/merge", pair))) return;
    toast(`${pair.name} now counts as ${pair.into}.`, "good");
    setPair(none);
    onChanged();
  }
  const select = (key, label) => html`
    <select aria-label=${label} value=${pair[key]} onChange=${({ target }) => setPair({ ...pair, [key]: target.value })}>
      <option value="">${label}</option>
      ${names.map((name) => html`<option value=${name}>${name}</option>`)}
    </select>
  `;
  const part = (name) => () => change("/season/do/part", { name }).then(onChanged);
  const merged = ({ name, into, until }) => html`
    <li key=${name} class="row">
      <span>
        ${name} counts as ${into}${until && ` in games before ${when(until)}`}
        ${names.includes(name) && ", except where they played each other"}
      </span>
      <${Button} class="small" aria-label="Part ${name} from ${into}" onClick=${part(name)}>Part them<//>
    </li>
  `;
  return html`
    <section class="panel stack">
      <h2>One player, two spellings</h2>
      <div class="row merging">
        ${select("name", "This spelling")}<span>counts as</span>${select("into", "That name")}
        <${Button} disabled=${!pair.name || !pair.into} onClick=${merge}>Merge<//>
      </div>
      <ul class="stack">${merges.map(merged)}</ul>
    </section>
  `;
}
