// Ways to get a camera over the table with what a home has.

import { html } from "../preact.js";

const MOUNTS = [
  ["lamp", "A desk lamp", "Clip the webcam to the lamp's arm, or hold it there with a rubber band."],
  ["books", "A box, books and a ruler", "Tape the webcam to a ruler, and weigh the other end down."],
  ["shelf", "A phone on a shelf", "Let the lens look over the edge, with a book on the phone."],
];

export const Mounting = () => html`
  <section class="mounting">
    <h2>Getting it over the table</h2>
    <ul>
      ${MOUNTS.map(
        ([art, title, text]) => html`
          <li class="panel"><img src="art/${art}.svg" alt="" /><h3>${title}</h3><p>${text}</p></li>
        `,
      )}
      <li class="panel">
        <h3>A phone as the camera</h3>
        <p>An iPhone beside a Mac, or an Android phone on USB set to “Webcam”, shows up in the list above.</p>
        <p>Or start an app such as IP Webcam or DroidCam, and enter the address that it shows, ending in /video.</p>
      </li>
    </ul>
  </section>
`;
