// The server draws the board after every move. This ties together what follows each drawing.
import { isRefresh, refresh } from "../tables/refreshes.js";
import "./taps.js";
import "./touches.js";
import "./choosing.js";
import { countDown } from "./countdown.js";
import { fitTreeIn } from "./fit.js";
import { flyCards } from "./flights.js";
import { playMoments } from "./moments.js";
import { endLastLookSoon } from "./put_away.js";
import { noticeBoard } from "./seen.js";
import { uncoverTable } from "./sheets.js";

const RETRY_MS = 3000;

const play = document.getElementById("tree-play");

for (const name of ["htmx:timeout", "htmx:responseError"]) {
  document.getElementById("choice").addEventListener(name, ({ detail }) => {
    if (isRefresh(detail) && detail.xhr.status !== 404) setTimeout(refresh, RETRY_MS);
  });
}

play.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== play) return;
  if (!isRefresh(detail)) uncoverTable();
  if (play.querySelector("#ending") && document.body.matches(".in-play")) {
    document.body.classList.remove("in-play");
    scrollTo(0, 0);
  }
  countDown();
  endLastLookSoon();
  flyCards();
  playMoments();
  noticeBoard();
});

fitTreeIn(document.getElementById("board"));
countDown();
