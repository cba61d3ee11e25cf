// There is no undo, so a tap presses only what the player could see when they made it. A double
// tap, or repeated taps on a slow line, must not press a button that has appeared in the same spot.
// iOS does not count taps, so this goes by their time and place.

const SAME_SPOT_PX = 32;
const DOUBLE_TAP_MS = 450;
const DRUMMING_MS = 1500;

const board = document.getElementById("board");
const isInSight = (control) => control?.offsetParent && getComputedStyle(control).visibility === "visible";

let last;

function repeatsLast({ clientX, clientY, timeStamp }) {
  if (!last || (!clientX && !clientY)) return false; // a key press has no place
  const gap = last.whileWaiting ? DRUMMING_MS : DOUBLE_TAP_MS;
  return timeStamp - last.time < gap && Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX;
}

function startsOrMeetsWait(control) {
  return Boolean(control?.form?.matches("[hx-post]") || board.querySelector("form.htmx-request, #last-look"));
}

board.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a");
    const repeats = repeatsLast(event);
    const meant = repeats && !isInSight(last.control) ? last.control : control;
    const whileWaiting = (repeats && last.whileWaiting) || startsOrMeetsWait(meant);
    last = { control: meant, whileWaiting, time: event.timeStamp, x: event.clientX, y: event.clientY };
    // A choosing tap can be taken back, and a refresh may have redrawn the very same button.
    const isHarmless = control === meant || (control?.id && control.id === meant?.id && control.name === "tap");
    if (control && !isHarmless) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
