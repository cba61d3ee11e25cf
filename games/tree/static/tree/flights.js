// Flies the cards that the server lists for the moves just shown.
import { fly } from "../site/motion.js";

const WAVE_MS = 380;
const STAGGER_MS = 35;
const MOST_STAGGERED = 8;

const timers = [];

/** A card-sized rectangle at the named place, centred on a matching card if one is there. */
function spot(name, card, size) {
  const place = document.querySelector(`#table [data-place="${name}"]`);
  if (!place) return null;
  const twin = card.dataset.card && place.querySelector(`[data-card="${card.dataset.card}"]`);
  const rect = (twin || place.querySelector(".avatar, .card-back") || place).getBoundingClientRect();
  const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
  return new DOMRect(x - size.width / 2, y - size.height / 2, size.width, size.height);
}

/** A `slowness` above 1 suits a screen that is watched from across a room. */
export function flyCards({ slowness = 1 } = {}) {
  const flights = document.getElementById("flights");
  if (!flights) return;
  const size = document.querySelector("#table .bough :is(.card, .card-slot)").getBoundingClientRect();
  const started = new Map();
  for (const { dataset, firstElementChild: card } of flights.children) {
    const [from, to] = [spot(dataset.start, card, size), spot(dataset.end, card, size)];
    if (!from || !to) continue;
    const before = started.get(dataset.wave) ?? 0;
    started.set(dataset.wave, before + 1);
    const delay = dataset.wave * WAVE_MS + Math.min(before, MOST_STAGGERED) * STAGGER_MS;
    // A timer, not an animation delay, so that the card's copy is not visible while it waits.
    timers.push(setTimeout(() => fly(card, from, to, { duration: 520 * slowness, fade: true }), delay * slowness));
  }
  flights.remove();
}

// Cards still flying from earlier moves would hide what a choosing tap does, and slow its showing.
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button[name=tap]")) return;
  for (const timer of timers.splice(0)) clearTimeout(timer);
  for (const copy of document.querySelectorAll(".flying")) copy.remove();
});
