// How a phone gets the page.

import { html } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";

export const showSharing = () => openDialog(Sharing);

const Sharing = ({ snapshot: { shared } }) => html`
  <${Dialog} title="The scoreboard on a phone">
    ${shared ? html`<${Shared} address=${shared} />` : html`<${NotShared} />`}
  <//>
`;

const Shared = ({ address }) => html`
  <img class="qr" src="/share.svg?${new URL(address).port}" alt="QR code of the address below" />
  <p>Scan this with a phone on the same Wi-Fi. Whoever has the code sees the camera and can correct the game.</p>
  <p class="address">${address}</p>
`;

const NotShared = () => html`
  <p>Only this computer can open the page. To let phones on your Wi-Fi join by a QR code, start with:</p>
  <p class="address">referee --share</p>
`;
