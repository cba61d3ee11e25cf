// Plays out each move on the big screen, and goes on to the result after the last one.
import { countDown } from "./countdown.js";
import { fitTreeIn } from "./fit.js";
import { flyCards } from "./flights.js";
import { playMoments } from "./moments.js";

const RESULT_AFTER_MS = 4500;

const screen = document.getElementById("tree-screen");

screen.addEventListener("htmx:afterSettle", () => {
  countDown();
  flyCards({ slowness: 1.5 });
  playMoments();
  if (screen.querySelector("[data-ended]")) setTimeout(() => location.reload(), RESULT_AFTER_MS);
});

fitTreeIn(screen);
countDown();
