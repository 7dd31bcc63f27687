// With no speaker, the page plays the referee's own recordings.

import { createStore, useStore } from "./store.js";

const audio = new Audio();
const sound = createStore({
  chosen: null, // null follows the referee's speaker
  blocked: false, // browsers want a tap before the first sound
});

const isOn = ({ chosen }, snapshot) => chosen ?? Boolean(snapshot.own && snapshot.game?.silent);

export function useSpeech(snapshot) {
  const state = useStore(sound);
  const on = isOn(state, snapshot);
  const needsTap = on && state.blocked;
  function toggle() {
    sound.set({ chosen: needsTap || !on, blocked: false });
    audio.pause();
    speakLastCall(snapshot);
  }
  return { on, needsTap, toggle };
}

export function speakLastCall(snapshot) {
  const { call } = snapshot.game;
  if (call && isOn(sound.get(), snapshot)) play(`/call.wav?${call.number}`);
}

export async function play(address) {
  audio.src = address;
  const error = await audio.play().catch((error) => error);
  sound.set({ ...sound.get(), blocked: error?.name === "NotAllowedError" }); // any other is the next call cutting in
}
