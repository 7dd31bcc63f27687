// The choice between a whole game and calls alone.

import { tap } from "../connection.js";
import { html } from "../preact.js";
import { Option } from "./controls.js";

const choose = (on) => () => tap("calls-only", { on });

export const Mode = ({ callsOnly }) => html`
  <div class="pair">
    <${Option} title="Keep score" pressed=${!callsOnly} onClick=${choose(false)}>Names, turns and counts<//>
    <${Option} title="Calls only" pressed=${callsOnly} onClick=${choose(true)}>No names, seats or counts<//>
  </div>
`;
