// The big screen: seats around a ring, and cards and tokens on the move.

import { fly } from "../site/motion.js";
import { main } from "./table.js";

const { byId, events, table } = main;
const places = [...table.querySelectorAll(".ring > li")];
const back = table.querySelector(".stock .card");
const rectOf = (element) => element.getBoundingClientRect();
const holders = new Set();

// Seats go clockwise, with x and y from -1 to 1. The corners are left for the code and the menu.
function onAnOval(count) {
  const first = count === 5 ? 0.75 : 0.5;
  return places.map((_, index) => {
    const angle = 2 * Math.PI * (first + index / count);
    return [Math.cos(angle), Math.sin(angle)].map((at) => Math.sign(at) * Math.abs(at) ** 0.85);
  });
}

function onARectangle(count) {
  const spread = (seats, reach) => Array.from({ length: seats }, (_, index) => reach * ((2 * index) / (seats - 1) - 1));
  const side = count > 9 ? spread(2, 0.36) : [0];
  const rest = count - 2 * side.length;
  return [
    ...side.map((y) => [-1, -y]),
    ...spread(Math.ceil(rest / 2), 0.63).map((x) => [x, -1]),
    ...side.map((y) => [1, y]),
    ...spread(Math.floor(rest / 2), 0.63).map((x) => [-x, 1]),
  ];
}

const spots = (places.length > 6 ? onARectangle : onAnOval)(places.length);
for (const [index, place] of places.entries()) {
  const [x, y] = spots[index];
  place.style.setProperty("--x", x.toFixed(3));
  place.style.setProperty("--y", y.toFixed(3));
}

events.addEventListener("flight", ({ detail: cue }) => {
  const [from, to] = [`cards-${cue.dataset.seat}`, cue.dataset.to].map(byId);
  const target = to.closest(".stock")?.firstElementChild ?? to;
  fly(cue.firstElementChild ?? back, rectOf(from), rectOf(target), { duration: 380, fade: true });
});

events.addEventListener("frame", () => {
  // The result hides the tokens, and a hidden element has no position to fly from.
  const source = byId(table.dataset.phase === "result" ? "stage" : "tokens");
  for (const place of places) {
    const token = place.querySelector(".won");
    if (token && !holders.has(place)) fly(token.firstElementChild, rectOf(source), rectOf(token), { duration: 250 });
    holders[token ? "add" : "delete"](place);
  }
});
