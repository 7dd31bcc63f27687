// The live picture with the zone and the seats on it. They move by dragging, or by the arrow keys.

import { h, SETTLE_MS } from "../dom.js";
import { tap } from "../link.js";
import { change } from "../state.js";
import { capital } from "../words.js";
import { colourOf } from "./controls.js";
import "./live-picture.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01; // of the picture, and five times that with Shift
const SMALLEST = 0.05;

let held = null; // { name, place }: what is being moved. The zone has no name.

const between = (least, value, most) => Math.max(least, Math.min(value, most));
const percent = (share) => `${share * 100}%`;

export function table(now, { zone = true, seats = true, movable = false } = {}) {
  const trouble = now.camera.trouble ?? now.game?.notices.camera;
  // In the order of their names, so that a seat keeps the focus when it passes another.
  const sitting = now.table.seats
    .map((seat, colour) => ({ ...seat, colour }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return h(
    ".picture",
    { class: trouble && "troubled" },
    h("live-picture", { role: "img", "aria-label": "The table, as the camera sees it" }),
    h(".blank", !trouble && h(".spinner"), h("p", trouble ? capital(trouble) : "Waiting for the camera…")),
    zone && zoneOf(held && !held.name ? held.place : now.table.zone, movable),
    seats &&
      h(
        ".seats",
        sitting.map((seat) => seatOf(seat, movable)),
      ),
  );
}

function zoneOf(zone, movable) {
  const style = { left: percent(zone.x), top: percent(zone.y), width: percent(zone.w), height: percent(zone.h) };
  const moved = (dx, dy) => ({
    ...zone,
    x: between(0, zone.x + dx, 1 - zone.w),
    y: between(0, zone.y + dy, 1 - zone.h),
  });
  const sized = (dx, dy) => ({
    ...zone,
    w: between(SMALLEST, zone.w + dx, 1 - zone.x),
    h: between(SMALLEST, zone.h + dy, 1 - zone.y),
  });
  return h(
    ".zone",
    { style, class: movable && "movable" },
    movable && h("button.handle.whole", { "aria-label": "Move the zone", ...moving(null, moved) }),
    movable && h("button.handle.corner", { "aria-label": "Resize the zone", ...moving(null, sized) }),
  );
}

function seatOf(seat, movable) {
  const { x, y } = held?.name === seat.name ? held.place : seat;
  const style = {
    ...colourOf(seat.colour),
    left: percent(x),
    top: percent(y),
    translate: `${percent(-x)} ${percent(-y)}`,
  };
  const moved = (dx, dy) => ({ x: between(0, x + dx, 1), y: between(0, y + dy, 1) });
  if (!movable) return h("span.seat", { style }, seat.name);
  return h(
    "button.handle.seat",
    { style, "aria-label": `Move ${seat.name}'s seat`, ...moving(seat.name, moved) },
    seat.name,
  );
}

function moving(name, moved) {
  const hold = (dx, dy) => {
    held = { name, place: moved(dx, dy) };
    change();
  };
  const letGo = async () => {
    const last = held;
    await (name ? tap("move-seat", { player: name, ...last.place }) : tap("zone", last.place));
    setTimeout(() => {
      if (held === last) held = null;
      change();
    }, SETTLE_MS);
  };
  return {
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      hold(...ARROWS[event.key].map((way) => way * KEY_STEP * (event.shiftKey ? 5 : 1)));
    },
    onkeyup: (event) => ARROWS[event.key] && held && letGo(),
    onpointerdown({ currentTarget: handle, clientX, clientY, pointerId }) {
      const { width, height } = handle.closest(".picture").getBoundingClientRect();
      const follow = (event) => hold((event.clientX - clientX) / width, (event.clientY - clientY) / height);
      const drop = () => {
        handle.removeEventListener("pointermove", follow);
        if (held?.name === name) letGo();
      };
      handle.setPointerCapture(pointerId);
      handle.addEventListener("pointermove", follow);
      handle.addEventListener("lostpointercapture", drop, { once: true });
    },
  };
}
