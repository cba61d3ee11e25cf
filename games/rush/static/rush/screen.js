// The big screen: seats around a ring, and cards and tokens on the move.

import { fly } from "../site/motion.js";
import { isBlocked, whenAllowed } from "./sound.js";
import { byId, events, table } from "./table.js";

const places = [...table.querySelectorAll(".ring > li")];
const back = table.querySelector(".stock .card");
const rectOf = (element) => element.getBoundingClientRect();
const holders = new Set();

// Seats go clockwise. Up to eight fit an oval; more take the spots of a rounded rectangle.
const SPOTS = [
  [-1, 0.36], [-1, -0.36], [-0.63, -1], [-0.21, -1], [0.21, -1], [0.63, -1],
  [1, -0.36], [1, 0.36], [0.63, 1], [0.21, 1], [-0.21, 1], [-0.63, 1],
];
for (const [index, place] of places.entries()) {
  const angle = Math.PI + (2 * Math.PI * index) / places.length;
  const oval = [Math.cos(angle), Math.sin(angle)].map((at) => Math.sign(at) * Math.abs(at) ** 0.7);
  const [x, y] = places.length > 8 ? SPOTS[Math.round((index * SPOTS.length) / places.length)] : oval;
  place.style.setProperty("--x", x.toFixed(3));
  place.style.setProperty("--y", y.toFixed(3));
}

events.addEventListener("flight", ({ detail: cue }) => {
  const [from, to] = [`cards-${cue.dataset.seat}`, cue.dataset.to].map(byId);
  const target = to.closest(".stock")?.firstElementChild ?? to;
  fly(cue.firstElementChild ?? back, rectOf(from), rectOf(target), { duration: 380, fade: true });
});

events.addEventListener("frame", () => {
  for (const place of places) {
    const token = place.querySelector(".won");
    if (token && !holders.has(place)) fly(token.firstElementChild, rectOf(byId("tokens")), rectOf(token), { duration: 250 });
    holders[token ? "add" : "delete"](place);
  }
});

const offerSound = () => (byId("sound-on").hidden = !isBlocked());
whenAllowed(offerSound);
setTimeout(offerSound, 500);

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  byId("menu").close();
  document.documentElement.requestFullscreen().catch(() => {});
});
