// The list of past games, and of those that were deleted.

import { Button, Field } from "../components/controls.js";
import { Title } from "../components/screen.js";
import { Exports, Loaded, Notices, outcome, SpanPicker, ToTheTable, who } from "../components/season-parts.js";
import { toast } from "../components/toasts.js";
import { tap } from "../connection.js";
import { askToConfirm } from "../dialogs/confirm.js";
import { capital, minutes, plural, when } from "../format.js";
import { html, useState } from "../preact.js";
import { change, gamePath, span, useRequest, withQuery } from "../season.js";
import { useStore } from "../store.js";
import { OfferToPack } from "./pack.js";

const About = (game) => html`
  <span class="what">
    <b>${who(game)}</b>
    <small>${when(game.started)} · ${minutes(game.seconds)} · ${plural(game.slaps, "slap")}${game.demo && " · Demo"}</small>
  </span>
`;

export function PastGames({ snapshot }) {
  const days = useStore(span);
  const [turned, turn] = useState({ days, page: 1 });
  const [answer, reload, refusal] = useRequest(withQuery("/games", { ...days, page: turned.days === days && turned.page }));
  const { games, total, copies, page, pages, waiting, unreadable } = answer ?? {};
  const row = (game) => html`
    <li key=${game.name}>
      <a href="#games/${encodeURIComponent(game.name)}"><${About} ...${game} /><span>${game.copyOf ? "A copy, not counted" : outcome(game)}</span></a>
    </li>
  `;
  function turnTo(page) {
    turn({ days, page });
    scrollTo(0, 0);
  }
  const file = (kind) => [kind.toUpperCase(), withQuery(`/season/export/season.${kind}`, days)];
  const links = html`<${ToTheTable} snapshot=${snapshot} />${snapshot.game && html`<a href="#standings">Standings</a><a href="#films">Films</a>`}`;
  const none = days.since || days.until ? "No games on those days." : "No games yet.";
  return html`
    <${Loaded} answer=${answer} refusal=${refusal} links=${links}>
      <${Title}>Past games<//>
      <${SpanPicker} />
      ${answer &&
      html`
        <${Notices} ...${answer} />
        ${answer.unsaved.map((text) => html`<p class="notice">${text}</p>`)}
        ${total > 0 ? html`<ol class="list games">${games.map(row)}</ol>` : !waiting && html`<p>${none}</p>`}
        ${pages > 1 &&
        html`<div class="row apart">
          <${Button} disabled=${page === 1} onClick=${() => turnTo(page - 1)}>‹ Newer<//>
          <small>Page ${page} of ${pages}</small>
          <${Button} disabled=${page === pages} onClick=${() => turnTo(page + 1)}>Older ›<//>
        </div>`}
        ${unreadable.length > 0 && html`<${Unreadable} games=${unreadable} own=${snapshot.own} onChanged=${reload} />`}
        <p><a href="#deleted">Deleted games</a></p>
        ${total > 0 && !waiting && html`<${Exports} title="Export ${plural(total - copies, "game")}" files=${["csv", "json"].map(file)} />`}
        ${snapshot.own && html`<${OfferToPack} />`}
        <${ClipLimit} editable=${snapshot.own} />
      `}
    <//>
  `;
}

function Unreadable({ games, own, onChanged }) {
  const remove = (game) => () => change(`${gamePath(game)}/do/delete`).then(onChanged);
  const row = ({ game, why }) => html`
    <li key=${game} class="row">
      <small class="what">${capital(why)}</small>
      ${own && html`<${Button} class="small" aria-label="Delete ${game}" onClick=${remove(game)}>Delete<//>`}
    </li>
  `;
  return html`<section class="panel stack"><h2>Games that can't be read</h2><ul class="stack">${games.map(row)}</ul></section>`;
}

function ClipLimit({ editable }) {
  const [room, reload] = useRequest("/season/room");
  if (!room) return null;
  async function keep(mb) {
    const done = await tap("keep-clips", { mb });
    if (done) toast(`Replays are kept up to ${mb} MB. ${plural(done.cleared, "file")} cleared.`, "good");
    reload();
  }
  function send(typed) {
    const mb = Number(typed);
    const lost = mb ? `The oldest replays go for good, about ${Math.ceil(room.used - mb)} MB of them.` : "Every replay goes for good, and each new game will clear those of the last.";
    if (mb && mb >= room.used) keep(mb);
    else askToConfirm("Clear replays?", `${lost} The games, their scores and their highlights stay.`, "Clear them", () => keep(mb));
  }
  const input = { label: "Megabytes of replays", type: "number", min: 0, placeholder: "MB" };
  return html`
    <section class="panel">
      <h2>Room for replays</h2>
      <p>
        ${
          room.keepClips === null
            ? "The settings file is damaged, so all replays are kept until you set a limit. "
            : `The newest ${room.keepClips.toLocaleString()} MB of replays are kept. `
        }
        ${`They take ${Math.ceil(room.used).toLocaleString()} MB now. Those of deleted games go first. Records, highlights and saved replays are never cleared.`}
      </p>
      ${room.cleared.map((text) => html`<p class="cleared"><small>${text}</small></p>`)}
      ${editable && html`<${Field} key=${room.keepClips} ...${input} verb="Set the limit" send=${send} />`}
    </section>
  `;
}

export function DeletedGames({ snapshot }) {
  const [answer, reload, refusal] = useRequest("/season/deleted");
  async function restore(game) {
    if (await change("/season/do/restore", { game })) toast("The game is back in the list.", "good");
    reload();
  }
  const row = (name, about) => html`
    <li key=${name}>
      <div>${about}${snapshot.own && html`<${Button} onClick=${() => restore(name)}>Bring back<//>`}</div>
    </li>
  `;
  const rows = answer && [
    ...answer.games.map((game) => row(game.name, html`<${About} ...${game} />`)),
    ...answer.unreadable.map(({ game }) => row(game, html`<span class="what">${game}<small>It can't be read</small></span>`)),
  ];
  return html`
    <${Loaded} answer=${answer} refusal=${refusal} links=${html`<a href="#games">‹ The list</a>`}>
      ${answer &&
      html`
        <${Title}>Deleted games<//>
        <${Notices} ...${answer} />
        <p>${rows.length ? "They count for nothing until they are brought back." : "There are none."}</p>
        <ol class="list deleted">${rows}</ol>
      `}
    <//>
  `;
}
