// Chimes, where the browser allows them. Nothing depends on them.

import { isOn, turn } from "./switches.js";

const NOTE_SECONDS = 0.08;

const audio = window.AudioContext && new AudioContext();

export const isBlocked = () => !isOn("muted") && Boolean(audio) && audio.state !== "running";
export const whenAllowed = (action) => audio?.addEventListener("statechange", action);

/** For a room that plays together: sound even if an iPhone's silent switch is on. */
export function ignoreSilentSwitch() {
  if (navigator.audioSession) navigator.audioSession.type = "playback";
}

/** Play these frequencies one after another. A zero is a rest. */
export function play(tune, loudness = 0.2) {
  if (isOn("muted") || audio?.state !== "running") return;
  for (const [index, frequency] of tune.entries()) {
    if (!frequency) continue;
    const at = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loudness, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.3);
  }
}

const muteButton = document.getElementById("mute");
muteButton?.setAttribute("aria-pressed", isOn("muted"));
muteButton?.addEventListener("click", () => {
  turn("muted", !isOn("muted"));
  muteButton.setAttribute("aria-pressed", isOn("muted"));
});

// iOS allows no sound before a tap, and suspends it again after a call or while the screen is off.
for (const name of ["click", "keydown"]) addEventListener(name, () => audio?.resume(), true);
