// Setting the table up, in four steps.

import { h } from "../dom.js";
import { slowTap, tap } from "../link.js";
import { badge, button, field, seatNumbers, toggle } from "../parts/controls.js";
import { table } from "../parts/table.js";
import { play } from "../speech.js";
import { change } from "../state.js";
import { mounting } from "./mounting.js";

const STEPS = {
  camera: { name: "Camera", title: "Point a camera at the table", panel: camera },
  pile: { name: "Pile", title: "Lay one card where the pile goes", panel: pile },
  seats: { name: "Seats", title: "Each player, slap the card once", panel: seats },
  check: { name: "Check", title: "A last look and listen", panel: check },
};
const ORDER = Object.keys(STEPS);

let speaker = null; // the last test's result

export function calibration(now) {
  const { step } = now.calibration;
  const place = ORDER.indexOf(step);
  const go = (to) => () => tap("step", { step: ORDER[to] });
  const crumb = (each, to) =>
    h(
      "li",
      h(
        "button",
        { onclick: go(to), "aria-current": to === place && "step", class: to < place && "done" },
        h("i", to + 1),
        STEPS[each].name,
      ),
    );
  const ready = { camera: !now.camera.trouble, seats: now.table.seats.length >= 2 }[step] ?? true;
  const next = step === "check" ? ["Save the table", () => tap("finish-calibration")] : ["Next", go(place + 1)];
  return h(
    "main.setup",
    { key: step },
    h("ol.steps", ORDER.map(crumb)),
    h(
      ".beside",
      table(now, { zone: place > 0, seats: place > 1, movable: true }),
      h(
        "section.guide",
        h("h1", STEPS[step].title),
        h(".stack", STEPS[step].panel(now)),
        h(
          ".row.onward",
          button(...next, { look: "primary big", keys: "n", disabled: !ready }),
          place > 0 && button("Back", go(place - 1), { keys: "b" }),
          now.calibrated && button("Keep the old set-up", () => tap("cancel-calibration"), { look: "quiet" }),
        ),
      ),
    ),
    step === "camera" && mounting(),
  );
}

function camera({ calibration: { cameras }, camera: { name }, own }) {
  const choose = (source) => tap("camera", { source });
  const names = !name || cameras.includes(name) ? cameras : [...cameras, name];
  const one = (each) =>
    button(each, () => each === name || choose(each), { look: "option", "aria-pressed": each === name });
  return [
    h("p", "Looking down from about 50 cm, with the pile in the middle and room to see the hands come."),
    h(
      ".stack",
      { role: "group", "aria-label": "Cameras" },
      names.length ? names.map(one) : h("p.notice", "No camera was found. Plug one in, and it shows up here."),
    ),
    own &&
      field("A phone's address or a video file", "Use", choose, {
        placeholder: "A phone's address, or a video file",
        maxlength: 2000,
      }),
  ];
}

function pile({ calibration: { found, checks } }) {
  return [
    h("p", "Face up, with your hand out of the way. A 4, 7 or K also shows whether the picture is mirrored."),
    found
      ? h("p.found", { role: "status" }, "Found it. Drag the square or its corner if the pile should lie elsewhere.")
      : h(
          "p.looking",
          { role: "status" },
          h("span.spinner"),
          "Looking for a card. If one lies there, bring the camera closer.",
        ),
    findings(checks.filter(({ ok }) => ok === false)),
  ];
}

function seats({ table: { seats } }) {
  const one = ({ name }, place) =>
    h(
      "li",
      badge(seatNumbers(seats)[place], place),
      h("span.what", name),
      button("Remove", () => tap("remove-seat", { player: name }), { look: "quiet", "aria-label": `Remove ${name}` }),
    );
  return [
    h("p", "One at a time. Drag a seat to where that arm enters the picture."),
    h("ol.roll", { "aria-label": "Seats", "aria-live": "polite" }, seats.map(one)),
    seats.length < 2 &&
      h("p.looking", h("span.spinner"), seats.length ? "Next player…" : "Waiting for the first slap…"),
    h(
      ".row",
      button("Add a seat", () => tap("add-seat"), { disabled: seats.length === 8 }),
      button("Clear the seats", () => tap("clear-seats"), { disabled: !seats.length }),
    ),
  ];
}

function check({ calibration: { checks }, table: { mirrored } }) {
  const sound = { subject: "Speaker", ok: null, finding: "Not tested yet.", ...speaker };
  return [
    findings([...checks, sound]),
    h(
      ".row.apart",
      button("Test the speaker", testSpeaker, { keys: "t" }),
      h(
        "label.row",
        "Mirrored",
        toggle("The picture is mirrored", mirrored, (on) => tap("mirror", { on })),
      ),
    ),
  ];
}

async function testSpeaker() {
  speaker = { finding: "Listen…" };
  change();
  const { ok, message } = (await slowTap("speaker")) ?? {};
  speaker = ok ? { ok, finding: message } : { ok: false, finding: "This page will speak the calls.", remedy: message };
  if (!ok) play("/sound-check.wav");
  change();
}

function findings(checks) {
  const one = ({ subject, ok, finding, remedy }) => {
    const [look, mark, word] =
      ok === null ? ["open", "?", "Not known"] : ok ? ["fine", "✓", "Fine"] : ["mend", "!", "Needs mending"];
    return h(
      "li",
      { class: look },
      h("i", { role: "img", "aria-label": word }, mark),
      h("b", subject),
      h("span", finding, remedy && h("small", remedy)),
    );
  };
  return h("ul.findings", { "aria-label": "Checks" }, checks.map(one));
}
