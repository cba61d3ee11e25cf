// Chimes, speech and vibration, each where the browser has it. Nothing depends on them.

import { ignoreSilentSwitch, play as playTune } from "../site/sound.js";
import { isOn } from "../site/switches.js";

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

let unspoken = 0;

ignoreSilentSwitch();

export function play(name) {
  if (isOn("muted")) return;
  if (BUZZES[name] && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZES[name]);
  playTune(TUNES[name] ?? [], name === "pass" ? 0.05 : 0.2);
}

export function speak(text, urgent = false) {
  if (isOn("muted") || !window.speechSynthesis) return;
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

document.getElementById("mute").addEventListener("click", () => isOn("muted") && window.speechSynthesis?.cancel());

// iOS allows no speech until some has been started by a tap.
addEventListener("click", () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), { once: true });
window.speechSynthesis?.getVoices(); // they load on the first call
