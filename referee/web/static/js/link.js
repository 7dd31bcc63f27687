// The line to the referee: snapshots come in, and taps go out in the order in which they were made.

import { SETTLE_MS } from "./dom.js";
import { change, toast } from "./state.js";

const RETRY_MS = 1000;
let socket;
let lastTap = Promise.resolve();

export function connect(receive) {
  socket = new WebSocket(`ws://${location.host}/feed`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    change({ connected: false });
    setTimeout(() => connect(receive), RETRY_MS);
  };
}

/** Resolves to the answer, or to null after showing why there is none. */
export async function ask(path, options) {
  try {
    const response = await fetch(path, options);
    const json = response.headers.get("content-type") === "application/json";
    const answer = await (json ? response.json() : response.text());
    if (response.ok) return answer;
    toast(answer.error ?? answer, "bad");
  } catch {
    toast("The referee doesn't answer.", "bad");
  }
  return null;
}

export function tap(name, values = {}) {
  lastTap = lastTap.then(() => slowTap(name, values));
  return lastTap;
}

/** For a tap that the next one need not wait for. */
export async function slowTap(name, values = {}) {
  const answer = await ask(`/do/${name}`, { method: "POST", body: JSON.stringify(values) });
  if (socket.readyState === WebSocket.OPEN) socket.send("tapped");
  setTimeout(change, SETTLE_MS); // a control that was refused goes back to what is true
  return answer;
}
