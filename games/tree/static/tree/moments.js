// Plays the sounds and banners that the server lists for the moves just shown, one after another.
import { play } from "../site/sound.js";
import { isOn } from "../site/switches.js";

const TUNES = {
  took: [392, 523],
  scored: [659, 784, 988, 1319],
  lost: [330, 262, 196],
  "last-round": [880, 0, 880, 0, 1175],
  won: [523, 659, 784, 1047, 0, 784, 1047, 1319],
  turn: [1047, 1319],
};
const BANNER_MS = 1300;
const SOUND_MS = 500;

let queue = [];
let timer;

function playNext() {
  document.querySelector("#table .moment-banner")?.remove();
  const moment = queue.shift();
  const { moment: name, seats } = moment?.dataset ?? {};
  timer = moment && setTimeout(playNext, moment.firstChild ? BANNER_MS : SOUND_MS);
  if (!moment || document.hidden) return;
  play(TUNES[name]);
  if (isOn("still")) return;
  if (moment.firstChild) document.querySelector("#table .tree").append(moment);
  for (const seat of seats.split(" ")) document.querySelector(`[data-place="seat-${seat}"]`)?.classList.add(name);
}

export function playMoments() {
  const moments = document.getElementById("moments");
  if (!moments) return;
  queue.push(...moments.children);
  moments.remove();
  if (!timer) playNext();
}

// Whoever taps wants to see the rows.
addEventListener("pointerdown", () => {
  queue = [];
  document.querySelector("#table .moment-banner")?.remove();
});
