// A table's pages refresh while people use them. This file keeps a refresh from losing a tap.
import { isRefresh, LISTENER, refresh } from "./refreshes.js";

const LONGEST_HOLD_MS = 10000;
const AFTER_THE_CLICK_MS = 150;

// htmx drops a queued POST if its form is swapped out first. So while one is queued, earlier
// responses for the same target are not swapped in.

const waiting = new Map();

document.addEventListener("htmx:confirm", ({ detail: { elt, target, verb, triggeringEvent } }) => {
  if (verb !== "post" || !elt.closest("[hx-sync]")?.matches("[hx-sync$='queue all']")) return;
  waiting.set(triggeringEvent, { elt, target });
  elt.classList.add("htmx-request");
});

document.addEventListener("htmx:configRequest", ({ detail: { parameters, triggeringEvent } }) => {
  waiting.delete(triggeringEvent);
  // htmx would send the button that was tapped last, or none if that one is gone.
  const tapped = triggeringEvent?.submitter;
  if (tapped?.name) parameters[tapped.name] = tapped.value;
});

const isAwaited = (region) => [...waiting.values()].some(({ elt, target }) => elt.isConnected && target === region);

// Refreshes are put off while a pointer is down or a <select> is open.

let pressed;
let putOff = false;
let timer;

function release() {
  clearTimeout(timer);
  pressed = null;
  if (putOff) setTimeout(refresh, AFTER_THE_CLICK_MS);
  putOff = false;
}

addEventListener("pointerdown", ({ target }) => {
  pressed = target;
  clearTimeout(timer);
  timer = setTimeout(release, LONGEST_HOLD_MS); // closing a <select> unchanged sends no event
});
for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(name, () => pressed?.closest("select") || release());
}
addEventListener("change", release);

// This runs in the capture phase, so that other listeners know whether there will be a swap.
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => {
    if (!detail.shouldSwap) return;
    if (isAwaited(detail.target)) {
      detail.shouldSwap = false;
      refresh(); // queued behind the post, in case that fails or draws nothing
    } else if (pressed && (isRefresh(detail) || detail.target.matches(LISTENER))) {
      detail.shouldSwap = false;
      putOff = true;
    }
  },
  true,
);
