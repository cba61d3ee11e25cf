// The server renders every change to the board. This keeps the page steady while it is swapped in.
import { isRefresh, refresh } from "../tables/live.js";
import { flyCards } from "./flights.js";
import { noticeBoard } from "./seen.js";
import "./taps.js";

const RETRY_MS = 3000;
const HURRY_SECONDS = 20;

const choice = document.getElementById("choice");
const play = document.getElementById("tree-play");
const layout = document.querySelector(".tree-layout");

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

// Across a swap, keep <details> open and keep the scroll position of someone reading further down.

let opened = [];
let anchor;
let hadEnded;

play.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== play || !detail.shouldSwap) return;
  hadEnded = Boolean(play.querySelector("#ending"));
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
  if (!hadEnded && play.querySelector("#ending") && (posted || !anchor)) scrollTo({ top: 0, behavior: "instant" });
  else if (posted) layout.querySelector("#note, #hint-words > *")?.scrollIntoView({ block: "nearest" });
  countDown();
  flyCards();
  noticeBoard();
});

// The countdown starts from the server's seconds left, because this device's clock may be wrong.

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
