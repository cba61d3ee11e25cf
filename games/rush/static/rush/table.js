// What phones and the big screen share: swapping frames in, speech bubbles, and plain buttons.

import "../site/awake.js";
import { showBubble } from "./bubbles.js";
import { openSocket } from "./socket.js";
import { play, speak } from "./sound.js";

const DOUBLE_TAP_MS = 500;

export const announce = (detail) => document.dispatchEvent(new CustomEvent("xmas:announce", { detail }));

const menu = document.getElementById("menu");
const note = document.getElementById("connection");
const parser = document.createElement("template");
const opened = [];
let noteTimer;

function showStatus() {
  const status = opened.map((each) => each.status).find(Boolean);
  clearTimeout(noteTimer);
  const show = () => Object.assign(note, { hidden: !status, textContent: status ? note.dataset[status] : "" });
  if (status === "lost") noteTimer = setTimeout(show, 400);
  else show();
}

/**
 * Connect a table's element to its socket. A second one on the page has a `data-prefix` for its ids.
 * `events` fires "phase", "frame", and an event named after each swapped fragment's id and each cue.
 */
export function openTable(table) {
  const prefix = table.dataset.prefix ?? "";
  const events = new EventTarget();
  const byId = (id) => document.getElementById(prefix + id);
  const fire = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
  // Only the main table takes keys, and makes the sounds that are meant for everyone.
  const live = { table, events, byId, isMain: !prefix, status: "", clickedAt: -Infinity };

  function onFrame(html) {
    parser.innerHTML = html;
    // Frames that were held up arrive as one, in which only the last fragment for each id matters.
    const fragments = new Map([...parser.content.children].map((each) => [each.id || each, each]));
    if (prefix) for (const each of parser.content.querySelectorAll("[id]")) each.id = prefix + each.id;
    const before = table.dataset.phase;
    for (const [id, fragment] of fragments) {
      const target = fragment.id && byId(id);
      if (target) htmx.swap(target, fragment.outerHTML, { swapStyle: "outerHTML" });
      if (id === "state") Object.assign(table.dataset, fragment.dataset);
    }
    if (table.dataset.phase !== before) fire("phase", table.dataset.phase);
    for (const [id, each] of fragments) if (each.id || each.dataset.cue) fire(each.id ? id : each.dataset.cue, each);
    fire("frame");
  }

  function onStatus(status) {
    live.status = status;
    table.dataset.connected = status ? "" : "1";
    showStatus();
  }

  // Ends that sit apart, at different tables, wait for each other: a reload would spoil a hand.
  function onOutOfDate() {
    const isLast = opened.every((each) => each === live || "ended" in each.table.dataset);
    if (isLast || !("apart" in table.dataset)) return location.reload();
    table.dataset.ended = "";
    onStatus("");
  }

  events.addEventListener("bubble", ({ detail: cue }) => {
    const text = cue.textContent.trim();
    const { seat, what } = cue.dataset;
    showBubble(table, byId(`place-${seat}`), cue.childNodes);
    if (live.isMain && "aloud" in cue.dataset) speak(text, what === "rush");
    if (what === "coal" && ("mine" in cue.dataset || table.matches(".screen"))) play("coal");
    if (what === "hurry" && "mine" in cue.dataset) {
      play("hurry");
      announce(text);
    }
  });
  events.addEventListener("phase", ({ detail: phase }) => {
    if (phase !== "race" && phase !== "result") return;
    for (const bubble of table.querySelectorAll(".bubble")) bubble.remove();
  });

  opened.push(live);
  live.send = openSocket(table.dataset.socket, onFrame, onStatus, onOutOfDate);
  return live;
}

export const main = openTable(document.getElementById("table"));

/** The table that a button is in, or that it names. Any other button is the host's. */
function tableOf(button) {
  const own = opened.find(({ table }) => table.contains(button) || table.id === button.dataset.table);
  return own ?? opened.find(({ table }) => table.dataset.host) ?? main;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  const live = button && tableOf(button);
  // The second half of a double tap must not land on the button that took the first one's place.
  if (!live || performance.now() - live.clickedAt < DOUBLE_TAP_MS) return;
  live.clickedAt = performance.now();
  const { do: action, say, seat } = button.dataset;
  if (live.send({ do: action, say, seat: seat && Number(seat) })) button.closest("dialog")?.close();
});

// A dot on the menu's button says that someone has asked for a link to their seat.
const markMenu = () => main.byId("open-menu").classList.toggle("asked", Boolean(menu.querySelector("#seat-help .note")));
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "seat-help" && markMenu());
markMenu();

main.events.addEventListener("stage", ({ detail: stage }) => stage.querySelector("[data-count]") && play("tick"));
main.events.addEventListener("phase", ({ detail: phase }) => {
  if (phase === "race") menu.close();
  play({ passing: "go", race: "rush", result: "result" }[phase]);
});
