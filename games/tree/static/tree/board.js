// The server draws every step. This keeps the page steady while it does.
import { isRefresh, refresh } from "../tables/live.js";
import { flyCards } from "./flights.js";
import { noticeBoard } from "./seen.js";

const RETRY_MS = 3000;
const HURRY_SECONDS = 20;

const choice = document.getElementById("choice");
const play = document.getElementById("tree-play");
const layout = document.querySelector(".tree-layout");

// htmx would send the last tap again with a refresh.
choice.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.triggeringEvent?.submitter) delete detail.parameters.tap;
});

for (const name of ["htmx:timeout", "htmx:responseError"]) {
  choice.addEventListener(name, ({ detail }) => {
    if (isRefresh(detail) && detail.xhr.status !== 404) setTimeout(refresh, RETRY_MS);
  });
}

// The folded sections are brought up to date only while one of them is open.

const more = document.getElementById("tree-more");
const stampOfMore = () => document.getElementById("log").dataset.stamp;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target === play && more.querySelector(":scope > [open]")) detail.parameters.more = stampOfMore();
});

more.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open && stampOfMore() !== choice.elements.stamp.value) refresh();
  },
  true,
);

// A move is confirmed only as the screen shows it, and nothing follows it until the board is redrawn.

let tapsUnderWay = 0;
let lastClicked;

choice.addEventListener("submit", () => tapsUnderWay++);
choice.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isRefresh(detail)) tapsUnderWay--;
});

function mustWait({ form }) {
  if (form?.getAttribute("hx-target") !== "#tree-play") return false;
  const confirming = play.querySelector(".confirm.htmx-request");
  return confirming || form.matches(".htmx-request") || (form.matches(".confirm") && tapsUnderWay > 0);
}

// The second half of a double tap neither sends again nor presses what has taken the button's place.
layout.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a");
    const commits = control && control.form !== choice;
    if (commits && (mustWait(control) || (event.detail > 1 && !lastClicked?.isConnected))) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (event.detail < 2) lastClicked = control;
  },
  true,
);

// What is open stays open, and whoever is reading further down keeps their place.

let opened = [];
let anchor;

play.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== play || !detail.shouldSwap) return;
  opened = [...layout.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
  const inSight = (element) => element.getBoundingClientRect().bottom > 0;
  const side = [...document.getElementById("tree-side").children];
  const typing = side.find((part) => part.querySelector("input:focus"));
  const element = typing ?? (inSight(play) ? null : side.find(inSight));
  anchor = element && { element, top: element.getBoundingClientRect().top };
});

play.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== play) return;
  for (const { id, open } of opened) document.getElementById(id)?.toggleAttribute("open", open);
  if (anchor?.element.isConnected) scrollBy(0, anchor.element.getBoundingClientRect().top - anchor.top);
  const posted = detail.requestConfig?.verb === "post";
  if (posted && play.querySelector("#ending, #note")) {
    play.querySelector("#ending, #note").scrollIntoView({ block: "nearest" });
  }
  countDown();
  flyCards();
  noticeBoard();
});

// A game in one sitting counts from the server's seconds, whatever this device's clock says.

let ticking;

function countDown() {
  clearInterval(ticking);
  const clock = play.querySelector("[data-seconds]");
  if (!clock) return;
  const ends = Date.now() + clock.dataset.seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.round((ends - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left === HURRY_SECONDS && clock.dataset.hurry) {
      document.dispatchEvent(new CustomEvent("xmas:announce", { detail: clock.dataset.hurry }));
    }
  };
  tick();
  ticking = setInterval(tick, 1000);
}

countDown();
