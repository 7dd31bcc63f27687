// Ways to get a camera over the table with what a home has.

import { h } from "../dom.js";

const MOUNTS = [
  ["lamp", "A desk lamp", "Clip the webcam to the lamp's arm, or hold it there with a rubber band."],
  ["books", "A box, books and a ruler", "Tape the webcam to a ruler, and weigh the other end down."],
  ["shelf", "A phone on a shelf", "Let the lens look over the edge, with a book on the phone."],
];

export function mounting() {
  const mount = ([art, title, text]) =>
    h("li.panel", h("img", { src: `art/${art}.svg`, alt: "" }), h("h3", title), h("p", text));
  const phone = h(
    "li.panel",
    h("h3", "A phone as the camera"),
    h("p", "An iPhone beside a Mac, or an Android phone on USB set to “Webcam”, shows up in the list above."),
    h("p", "Or start an app such as IP Webcam or DroidCam, and enter the address that it shows, ending in /video."),
  );
  return h("section.mounting", h("h2", "Getting it over the table"), h("ul", MOUNTS.map(mount), phone));
}
