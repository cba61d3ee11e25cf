// Draws a frame: only the pieces that differ from the last one, and then the cards that travel.
import { fly } from "../site/motion.js";
import { flyCards } from "../tree/flights.js";

const drawn = new Map();
const holder = (name) => document.querySelector(`[data-piece="${name}"]`);

export function draw(pieces, moving) {
  for (const [name, html] of pieces) {
    if (name === "flights") holder(name).innerHTML = moving ? html : "";
    else if (drawn.get(name) !== html) holder(name).innerHTML = html;
    drawn.set(name, html);
  }
  if (!moving) return;
  flyCards();
  flyPassedCard();
}

function flyPassedCard() {
  const passed = holder("caption").querySelector("[data-from]");
  if (!passed) return;
  const spot = (place, part) => document.querySelector(`[data-place="${place}"] :is(${part})`);
  const from = spot(passed.dataset.from, ".held .card");
  const to = spot(passed.dataset.to, ".queue") ?? spot(passed.dataset.to, ".card");
  const rects = [from, to].map((element) => element.getBoundingClientRect());
  fly(passed.querySelector(".card"), ...rects, { duration: 300, fade: true });
}

/** Put the chart's cursor, if there is a chart, this share of the way along. */
export function moveCursor(share) {
  const level = document.querySelector(".chart-level");
  if (!level) return;
  const cursor = document.querySelector(".chart-cursor");
  const [left, right] = level.getAttribute("d").match(/M([\d.]+) .*H([\d.]+)/).slice(1).map(Number);
  cursor.setAttribute("d", cursor.getAttribute("d").replace(/^M[\d.]+/, `M${left + (right - left) * share}`));
}
