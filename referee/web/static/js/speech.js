// With no speaker, the page plays the referee's own recordings.

import { change, state } from "./state.js";

const audio = new Audio();
let chosen = null; // null follows the referee's speaker
let blocked = false; // browsers want a tap before the first sound

export const speaksHere = () => chosen ?? Boolean(state.now.own && state.now.game?.silent);
export const needsTap = () => blocked && speaksHere();

export function toggleSpeech() {
  chosen = needsTap() || !speaksHere();
  blocked = false;
  chosen && state.now.game?.call ? speak(state.now.game.call) : audio.pause();
  change();
}

export function speak(call) {
  if (speaksHere()) play(`/call.wav?${call.number}`);
}

export async function play(address) {
  audio.src = address;
  try {
    await audio.play();
    blocked = false;
  } catch (error) {
    blocked = error.name === "NotAllowedError"; // any other is the next call cutting in
  }
  change();
}
