// Puts a refresh off while a pointer is down or a <select> is open, so that it costs no tap.
const LONGEST_HOLD_MS = 10000;
const AFTER_THE_CLICK_MS = 150;

const putOff = new Set();
let pressed;
let timer;

// If a finger is down, this cancels the swap of an `htmx:beforeSwap`, and calls `again` later.
export function waitForFinger(detail, again) {
  if (!pressed) return;
  detail.shouldSwap = false;
  putOff.add(again);
}

function release() {
  clearTimeout(timer);
  pressed = null;
  for (const again of putOff) setTimeout(again, AFTER_THE_CLICK_MS);
  putOff.clear();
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

// A list that refreshes itself has `data-steady`, and `finger-lifted` among its triggers.
document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if ("steady" in target.dataset) waitForFinger(detail, () => target.dispatchEvent(new Event("finger-lifted")));
});
