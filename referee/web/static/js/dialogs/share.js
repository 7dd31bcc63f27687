// How a phone gets the page.

import { h } from "../dom.js";

export function shareDialog({ shared }) {
  const body = shared
    ? [
        h("img.qr", { src: `/share.svg?${new URL(shared).port}`, alt: "QR code of the address below" }),
        h(
          "p",
          "Scan this with a phone on the same Wi-Fi. Whoever has the code sees the camera and can correct the game.",
        ),
        h("p.address", shared),
      ]
    : [
        h("p", "Only this computer can open the page. To let phones on your Wi-Fi join by a QR code, start with:"),
        h("p.address", "referee --share"),
      ];
  return { title: "The scoreboard on a phone", body };
}
