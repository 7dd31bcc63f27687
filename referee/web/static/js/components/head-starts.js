// Head starts, before the deal, with what the players' own reactions suggest.

import { tap } from "../connection.js";
import { listed } from "../format.js";
import { html, useState } from "../preact.js";
import { useRequest } from "../season.js";
import { Button, Select } from "./controls.js";

const inWords = (ms) => (ms ? `${ms} ms` : "None");

/** The past games are read only once it is opened. */
export function HeadStarts({ seats }) {
  const [open, setOpen] = useState(false);
  const given = seats.filter((seat) => seat.head_start_ms).map((seat) => `${seat.name} ${inWords(seat.head_start_ms)}`);
  return html`
    <details class="head-starts" onToggle=${({ target }) => setOpen(target.open)}>
      <summary>Head starts: ${given.length ? listed(given) : "none"}</summary>
      ${open && html`<${Choices} seats=${seats} />`}
    </details>
  `;
}

function Choices({ seats }) {
  const [answer, , refusal] = useRequest(`/season/head-starts?${new URLSearchParams(seats.map(({ name }) => ["player", name]))}`);
  if (!answer) return html`<small role="status">${refusal ?? "Looking at your last games…"}</small>`;
  return html`
    <div class="stack">
      <small>In a race for the pile, a hand counts as landing so much sooner. It never makes a slap bad.</small>
      <ul class="stack">${seats.map((seat) => html`<${Choice} key=${seat.name} ...${seat} season=${answer} />`)}</ul>
    </div>
  `;
}

function Choice({ name, head_start_ms: ms, season }) {
  const send = (ms) => tap("head-start", { player: name, ms });
  const choices = [...new Set([...season.steps, ms])].sort((a, b) => a - b).map((each) => [each, inWords(each)]);
  const own = season.waiting ? null : season.players.find(({ player }) => player === name);
  const suggested = own?.head_start_ms ?? ms;
  return html`
    <li>
      <bdi>${name}</bdi>
      <${Select} label="Head start for ${name}" value=${ms} choices=${choices} send=${send} />
      <small>${own ? advice(own, season.fewestSlaps) : "Looking at your last games…"}</small>
      ${suggested !== ms && html`<${Button} class="small" onClick=${() => send(suggested)}>Use ${suggested ? inWords(suggested) : "none"}<//>`}
    </li>
  `;
}

function advice({ slaps, reaction, head_start_ms: ms }, fewest) {
  if (reaction === null) return `Too few timed slaps for a suggestion: ${slaps} of ${fewest}.`;
  const usually = `Usually ${reaction.toFixed(2)} s, over ${slaps} slaps.`;
  if (ms === null) return `${usually} Nobody else has enough to compare with.`;
  return ms ? `${usually} Suggested: ${ms} ms.` : `${usually} Needs no head start.`;
}
