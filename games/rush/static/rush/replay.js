import { fly } from "../site/motion.js";

function flyPassedCard() {
  const passed = document.querySelector("#caption [data-from]");
  if (!passed) return;
  const spot = (place, part) => document.querySelector(`[data-place="${place}"] :is(${part})`);
  const from = spot(passed.dataset.from, ".held .card");
  const to = spot(passed.dataset.to, ".queue") ?? spot(passed.dataset.to, ".card");
  const rects = [from, to].map((element) => element.getBoundingClientRect());
  fly(passed.querySelector(".card"), ...rects, { duration: 300, fade: true });
}

document.addEventListener("replay-step", flyPassedCard);
