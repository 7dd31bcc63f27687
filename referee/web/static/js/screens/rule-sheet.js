// The rules as agreed, on one sheet of paper.

import { Card, Example, Patterns, Words, withSuit } from "../components/cards.js";
import { Button } from "../components/controls.js";
import { Screen, Title } from "../components/screen.js";
import { capital, listed, plural } from "../format.js";
import { html } from "../preact.js";

const SLAPS =
  "On any of these, the hand underneath takes the pile, and a later hand costs nothing. A slap on anything else is bad.";
const STOPPERS = "Paid into a challenge, even as its last chance, it ends the challenge. The pile stays, and the next player flips.";
const CHALLENGES =
  "The next player gets so many flips to turn up another of these. If they don't, the challenger takes the pile.";

export function RuleSheet({ snapshot: { rules, table, hints, callsOnly } }) {
  const slaps = rules.combinations.filter(({ name, on }) => on && (name !== "joker" || rules.ranks.includes("JOKER")));
  const challenges = Object.entries(rules.chances).filter(([, chances]) => chances);
  const calls = hints
    ? "The referee calls each combination as it lands."
    : "The referee names a combination only after a slap.";
  const terms = [...rules.switches.map(({ text }) => text).filter(Boolean), calls];
  const slap = ({ name, text, cards }) => html`
    <li><${Example} cards=${cards} /><span><b>${capital(name)}</b><small>${text}</small></span></li>
  `;
  const own = ({ name, text, patterns }) => html`
    <li><${Patterns} patterns=${patterns} /><span><b><bdi>${capital(name)}</bdi></b><small>${text}</small></span></li>
  `;
  const saved = rules.saved.find(({ on }) => on);
  const challenge = ([rank, chances], place) => html`
    <li><${Card} card=${withSuit(rank, place)} />${plural(chances, "chance")}</li>
  `;
  return html`
    <${Screen} class="paper">
      <div class="row apart unprinted">
        <a href="#">‹ The table</a>
        <${Button} class="primary" onClick=${() => print()}>Print<//>
      </div>
      <article class="sheet">
        <${Title}>Egyptian Ratscrew${saved && `: ${saved.name}`}<//>
        <p class="agreed">The house rules${!callsOnly && ` of ${listed(table.seats.map(({ name }) => name))}`}</p>
        <p>
          Deal every card. Clockwise from the dealer's left, flip your top card onto the pile. Whoever wins a pile puts
          it under their hand and leads.
        </p>
        <h2>Slaps</h2>
        <p>${slaps.length + rules.own.length ? SLAPS : "Nothing can be slapped."}</p>
        <ul class="slaps">${slaps.map(slap)}${rules.own.map(own)}</ul>
        <h2>Challenges</h2>
        <p>${challenges.length ? CHALLENGES : "There are none."}</p>
        <ul class="challenges">${challenges.map(challenge)}</ul>
        ${challenges.length > 0 &&
        rules.stoppers.length > 0 &&
        html`<div class="stopping"><${Words} words=${rules.stoppers} /><p><b>Stopper.</b> ${STOPPERS}</p></div>`}
        <h2>Also agreed</h2>
        <ul class="terms">${terms.map((text) => html`<li>${text}</li>`)}</ul>
      </article>
    <//>
  `;
}
