// What phones and the big screen share: swapping frames in, speech bubbles, and plain buttons.

import "../site/awake.js";
import { openSocket } from "./socket.js";
import { play, speak } from "./sound.js";

const BUBBLE_MS = 1800;
const BUBBLE_RISE = 0.85; // the share of a bubble that table.css puts above its speaker
const DOUBLE_TAP_MS = 500;

export const table = document.getElementById("table");
/** Fires "phase", "frame", and an event named after each swapped fragment's id and each cue. */
export const events = new EventTarget();
export const byId = (id) => document.getElementById(id);
export const announce = (detail) => document.dispatchEvent(new CustomEvent("xmas:announce", { detail }));

const note = byId("connection");
const parser = document.createElement("template");
let noteTimer;
let clickedAt = -Infinity;

const fire = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

function onFrame(html) {
  parser.innerHTML = html;
  // Frames that were held up arrive as one, in which only the last fragment for each id matters.
  const entries = [...parser.content.children].map((each) => [each.id || each, each]);
  const fragments = [...new Map(entries).values()];
  const before = table.dataset.phase;
  for (const fragment of fragments) {
    const target = fragment.id && byId(fragment.id);
    if (target) htmx.swap(target, fragment.outerHTML, { swapStyle: "outerHTML" });
    if (fragment.id === "state") Object.assign(table.dataset, fragment.dataset);
  }
  if (table.dataset.phase !== before) fire("phase", table.dataset.phase);
  for (const each of fragments) if (each.id || each.dataset.cue) fire(each.id || each.dataset.cue, each);
  fire("frame");
}

function onStatus(status) {
  table.dataset.connected = status ? "" : "1";
  clearTimeout(noteTimer);
  const show = () => Object.assign(note, { hidden: !status, textContent: status ? note.dataset[status] : "" });
  if (status === "lost") noteTimer = setTimeout(show, 400);
  else show();
}

export const send = openSocket(table.dataset.socket, onFrame, onStatus);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  // The second half of a double tap must not land on the button that took the first one's place.
  if (!button || performance.now() - clickedAt < DOUBLE_TAP_MS) return;
  clickedAt = performance.now();
  const { do: action, say, seat } = button.dataset;
  if (send({ do: action, say, seat: seat && Number(seat) })) button.closest("dialog")?.close();
});

// A dot on the menu's button says that someone has asked for a link to their seat.
const markMenu = () => byId("open-menu").classList.toggle("asked", Boolean(byId("menu").querySelector("#seat-help .note")));
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "seat-help" && markMenu());
markMenu();

events.addEventListener("bubble", ({ detail: cue }) => {
  const place = byId(`place-${cue.dataset.seat}`);
  const text = cue.textContent.trim();
  const bubble = document.createElement("p");
  bubble.className = "bubble pop";
  bubble.setAttribute("aria-hidden", "true");
  bubble.append(...cue.childNodes);
  place.querySelector(".bubble")?.remove();
  place.append(bubble);
  // Kept on the screen, however near its edge the speaker sits.
  const centre = place.getBoundingClientRect().left + place.offsetWidth / 2;
  const half = bubble.offsetWidth / 2 + 4;
  const shift = Math.max(0, half - centre) + Math.min(0, innerWidth - centre - half);
  bubble.style.setProperty("--shift", `${shift}px`);
  bubble.style.top = `${Math.max(0, bubble.offsetHeight * BUBBLE_RISE + 4 - place.getBoundingClientRect().top)}px`;
  setTimeout(() => bubble.remove(), BUBBLE_MS);
  const { what } = cue.dataset;
  if ("aloud" in cue.dataset) speak(text, what === "rush");
  if (what === "coal" && ("mine" in cue.dataset || table.matches(".screen"))) play("coal");
  if (what === "hurry" && "mine" in cue.dataset) {
    play("hurry");
    announce(text);
  }
});

events.addEventListener("stage", ({ detail: stage }) => stage.querySelector("[data-count]") && play("tick"));
events.addEventListener("phase", ({ detail: phase }) => {
  if (phase === "race") byId("menu").close();
  if (phase === "race" || phase === "result") {
    for (const bubble of table.querySelectorAll(".bubble")) bubble.remove();
  }
  play({ passing: "go", race: "rush", result: "result" }[phase]);
});
