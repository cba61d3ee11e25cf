// A table's pages refresh while people use them. This file keeps a refresh from losing a tap.
import { waitForFinger } from "../site/finger.js";
import { isRefresh, LISTENER, refresh } from "./refreshes.js";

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

// This runs in the capture phase, so that other listeners know whether there will be a swap.
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => {
    if (!detail.shouldSwap) return;
    if (isAwaited(detail.target)) {
      detail.shouldSwap = false;
      refresh(); // queued behind the post, in case that fails or draws nothing
    } else if (isRefresh(detail) || detail.target.matches(LISTENER)) {
      waitForFinger(detail, refresh);
    }
  },
  true,
);
