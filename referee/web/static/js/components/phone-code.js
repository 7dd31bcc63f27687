// The code that makes a phone the camera, and what the phone will ask.

import { html } from "../preact.js";

/** The query only makes the browser fetch a new code for a new address. */
export const PhoneCode = ({ address }) => html`
  <img class="qr" src="/phone.svg?${new URL(address).host}" alt="QR code for the phone that is to be the camera" />
`;

export const BrowserWarning = () => html`
  <img
    src="art/warning.svg"
    alt="The warning. On an iPhone tap Show Details, visit this website, and Visit Website. On Android tap Advanced, and Proceed."
  />
`;

export const PhoneSteps = ({ address }) => html`
  <div class="stack phone-steps">
    <ol>
      <li>Scan the code with a phone on the same Wi-Fi.</li>
      <li>It warns once, as no company vouches for this computer. Go on as shown, and allow the camera.</li>
      <li>Prop it on its side, looking down at the pile.</li>
    </ol>
    <${BrowserWarning} />
    <details>
      <summary>The page doesn't open?</summary>
      <p>Let Python through this computer's firewall, and leave any guest network or VPN. The address is:</p>
      <p class="address">${address}</p>
    </details>
  </div>
`;
