// A phone between its tables, or the big screen. The server closes the socket to make it load again.

import "../site/awake.js";
import { openSocket } from "../rush/socket.js";

const NOTE_AFTER_MS = 1000;

const party = document.getElementById("party");
const note = document.getElementById("connection");
const parser = document.createElement("template");
let clock = null; // the seconds that were left when it was heard, and whether they run
let noteTimer;

function drawClock() {
  if (!clock) return;
  const passed = clock.running ? (performance.now() - clock.heardAt) / 1000 : 0;
  const left = Math.max(0, Math.ceil(clock.left - passed));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  for (const each of party.querySelectorAll(".clock")) if (each.textContent !== text) each.textContent = text;
}

function onFrame(html) {
  parser.innerHTML = html;
  for (const fragment of [...parser.content.children]) {
    const target = fragment.id && document.getElementById(fragment.id);
    if (target) htmx.swap(target, fragment.outerHTML, { swapStyle: "outerHTML" });
    const { left, running } = fragment.dataset;
    if (left) clock = { left: Number(left), running: running !== undefined, heardAt: performance.now() };
  }
  drawClock();
}

function onStatus(status) {
  clearTimeout(noteTimer);
  if (status) noteTimer = setTimeout(() => (note.hidden = false), NOTE_AFTER_MS);
  else note.hidden = true;
}

openSocket(party.dataset.socket, onFrame, onStatus);
setInterval(drawClock, 250);
