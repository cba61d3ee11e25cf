// Steps, scrubs and plays a replay. Without it the same links and form load a page for each move.
import { draw, moveCursor } from "./picture.js";
import { Batches } from "./batches.js";

const LOOK_AHEAD = 0.25; // of a batch
const ADDRESS_PAUSE_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

const byId = (id) => document.getElementById(id);
const [controls, scrubber, playButton, caption] = ["controls", "scrubber", "play", "caption"].map(byId);
const { address, failed } = controls.dataset;
const batches = new Batches(address, Number(controls.dataset.batchSize));
const last = Number(scrubber.max);

let wanted = Number(scrubber.value); // the move asked for; `shown` follows once it loads
let shown = wanted;
let playing = null; // a token for the current run
let addressTimer;

async function go(move) {
  const target = Math.min(Math.max(move, 0), last);
  wanted = target;
  scrubber.value = target;
  let frame;
  try {
    frame = await batches.frame(target);
  } catch {
    if (wanted === target) giveUp();
    return;
  }
  if (wanted !== target) return;
  draw(frame.pieces, target === shown + 1);
  shown = target;
  byId("counter").textContent = shown;
  moveCursor(shown / (last || 1));
  pointLinks();
  batches.prepare(Math.min(last, shown + Math.round(batches.length * LOOK_AHEAD)));
}

function giveUp() {
  setPlaying(false);
  wanted = shown;
  scrubber.value = shown;
  caption.textContent = failed;
  draw([["caption", caption.innerHTML]], false);
}

function pointLinks() {
  byId("previous").href = address + Math.max(shown - 1, 0);
  byId("next").href = address + Math.min(shown + 1, last);
  const share = byId("share").dataset;
  share.copy = new URL(address + shown, share.copy).href;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address + shown), ADDRESS_PAUSE_MS);
}

function setPlaying(on) {
  playing = on ? {} : null;
  playButton.firstElementChild.hidden = on;
  playButton.lastElementChild.hidden = !on;
  caption.setAttribute("aria-live", on ? "off" : "polite"); // too fast for a screen reader
}

async function play() {
  setPlaying(true);
  const run = playing;
  if (wanted === last) await go(0);
  // Each wait is measured from when the last move was due, so that drawing does not slow the replay.
  let due = performance.now();
  try {
    while (playing === run && wanted < last) {
      const [now, next] = [await batches.frame(wanted), await batches.frame(wanted + 1)];
      due = Math.max(due + (next.ms - now.ms) / byId("speed").value, performance.now() - 500);
      await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      if (playing === run) await go(wanted + 1);
    }
  } catch {
    if (playing === run) giveUp();
  }
  if (playing === run) setPlaying(false);
}

function jump(move) {
  setPlaying(false);
  go(move);
}

playButton.addEventListener("click", () => (playing ? setPlaying(false) : play()));
scrubber.addEventListener("input", () => jump(Number(scrubber.value)));
controls.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("visibilitychange", () => setPlaying(false));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-move], a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  jump(link.dataset.step ? wanted + Number(link.dataset.step) : Number(link.dataset.move));
  if (!controls.contains(link)) byId("table").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const hasOwnUse = event.target.closest("input, select, .table-scroll");
  if (!step || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  jump(wanted + step);
});

batches.prepare(shown);
controls.dataset.ready = "";
