// A browser sends a finger's click about a frame after the finger lifts. A choosing tap can be taken
// back, so it does not wait for that.

const STILL_PX = 10;

const board = document.getElementById("board");

let start;

board.addEventListener("touchstart", ({ touches }) => (start = touches.length === 1 ? touches[0] : null), { passive: true });

board.addEventListener("touchend", (event) => {
  const { clientX, clientY } = event.changedTouches[0];
  const button = event.target.closest("button[name=tap]:enabled");
  // The end of a scroll cannot be cancelled, and is no tap.
  if (!button || !start || !event.cancelable) return;
  if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > STILL_PX) return;
  event.preventDefault(); // or the browser's own click would follow
  button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY }));
});
