// Whole sets of rules: the presets, and those that the table has saved under a name.

import { connection, tap } from "../connection.js";
import { askToConfirm } from "../dialogs/confirm.js";
import { Dialog, openDialog } from "../dialogs/dialog.js";
import { capital } from "../format.js";
import { html, useState } from "../preact.js";
import { Button, Field, Option } from "./controls.js";

export function RuleSets({ presets, saved, own }) {
  const unsaved = own.length > 0 && !saved.some(({ on }) => on);
  const choose = (kind, name) => () => {
    const send = () => tap(kind, { name });
    const loss = "Your own combinations are in no saved rules, and would be lost.";
    if (unsaved) askToConfirm(`Change to ${capital(name)}?`, loss, "Change", send);
    else send();
  };
  const forget = (name) => () =>
    askToConfirm(`Delete ${name}?`, "Past games keep their rules.", "Delete", () => tap("forget-rules", { name }));
  const preset = ({ name, text, on }) => html`
    <${Option} key=${name} title=${capital(name)} pressed=${on} onClick=${choose("preset", name)}>${text}<//>
  `;
  const ours = ({ name, on }) => html`
    <span key=${name} class="saved">
      <${Button} aria-pressed=${on} onClick=${choose("saved-rules", name)}><bdi>${name}</bdi><//>
      ${connection.get().snapshot.own &&
      html`<${Button} class="quiet" aria-label="Delete ${name}" onClick=${forget(name)}>×<//>`}
    </span>
  `;
  return html`
    <div class="presets" role="group" aria-label="Presets">${presets.map(preset)}</div>
    <div class="row" role="group" aria-label="Saved rules">
      ${saved.map(ours)}
      <${Button} onClick=${() => openDialog(SaveRules)}>Save these rules…<//>
    </div>
  `;
}

const plain = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

function SaveRules({ snapshot: { rules }, close }) {
  const [typed, setTyped] = useState("");
  const taken = rules.saved.find(({ name }) => plain(name) === plain(typed));
  const send = async (name) => (await tap("save-rules", { name })) && close();
  return html`
    <${Dialog} title="Save these rules">
      <${Field}
        label="Name of the rules"
        placeholder="Such as Grandma's rules"
        maxlength="40"
        autofocus
        onInput=${({ target }) => setTyped(target.value)}
        verb=${taken ? "Replace" : "Save"}
        send=${send}
      />
      <small role="status">
        ${taken ? `These take the place of the rules saved as ${taken.name}.` : "Choose them by this name at any deal."}
      </small>
    <//>
  `;
}
