// Chimes, speech and vibration, each where the browser has it. Nothing depends on them.

import { recall, remember } from "./switches.js";

const TUNES = {
  tick: [523],
  go: [784, 1047],
  pass: [330],
  rush: [1319, 1568, 1319, 1568, 2093],
  grab: [1047, 1568],
  coal: [147, 110],
  result: [784, 659, 523],
};
const BUZZES = { go: 40, pass: 8, rush: [120, 40, 120], grab: 30, coal: 300, hurry: [60, 60, 60] };
const NOTE_SECONDS = 0.08;

const muteButton = document.getElementById("mute");
const audio = window.AudioContext && new AudioContext();
let muted = recall("muted");
let unspoken = 0;

export const isBlocked = () => !muted && audio?.state === "suspended";
export const whenAllowed = (action) => audio?.addEventListener("statechange", action);

export function play(name) {
  if (muted) return;
  if (BUZZES[name] && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZES[name]);
  if (audio?.state !== "running") return;
  for (const [index, frequency] of (TUNES[name] ?? []).entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(name === "pass" ? 0.05 : 0.2, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.3);
  }
}

export function speak(text, urgent = false) {
  if (muted || !window.speechSynthesis) return;
  // Only voices on the device: the others send the words to a server.
  const language = document.documentElement.lang;
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
  const wanted = language === "zh-hant" ? ["zh-tw", "zh"] : [navigator.language.toLowerCase(), language];
  const voice = wanted
    .filter((tag) => tag.startsWith(language.slice(0, 2)))
    .map((tag) => voices.find((each) => each.lang.toLowerCase().replace("_", "-").startsWith(tag)))
    .find(Boolean);
  if (!voice) return;
  if (urgent || unspoken > 1) {
    speechSynthesis.cancel(); // a backlog would still be talking in the next hand
    unspoken = 0;
  }
  const words = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 1.15 });
  words.onend = () => (unspoken = Math.max(0, unspoken - 1));
  unspoken++;
  speechSynthesis.speak(words);
}

muteButton.setAttribute("aria-pressed", muted);
muteButton.addEventListener("click", () => {
  muted = !muted;
  remember("muted", muted);
  muteButton.setAttribute("aria-pressed", muted);
  if (muted) window.speechSynthesis?.cancel();
});

// iOS allows neither sound nor speech until each has been started by a tap.
for (const name of ["click", "keydown"]) addEventListener(name, () => audio?.resume());
addEventListener("click", () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), { once: true });
window.speechSynthesis?.getVoices(); // they load on the first call
