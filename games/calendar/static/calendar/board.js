// Tree's board without its socket: only the player's own requests change a door.
import "../tree/taps.js";
import "../tree/touches.js";
import "../tree/choosing.js";
import { play as sound } from "../site/sound.js";
import { fitTreeIn } from "../tree/fit.js";
import { flyCards } from "../tree/flights.js";
import { uncoverTable } from "../tree/sheets.js";

const FANFARE = [523, 659, 784, 1047];

const play = document.getElementById("tree-play");

play.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== play) return;
  uncoverTable();
  flyCards();
  const earned = play.querySelectorAll(".earned .art:not(.unearned)").length;
  if (earned) sound(FANFARE.slice(0, earned + 1), 0.14);
});

// A browser that keeps no cookies is refused. Sending the form as a page shows why.
play.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403) document.getElementById("decided")?.submit();
});

fitTreeIn(document.getElementById("board"));
