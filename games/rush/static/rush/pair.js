// Two players at opposite ends of one device. Each end is a table of its own, with its own socket.

import { playHand } from "./hand.js";
import { main, openTable } from "./table.js";

const pair = document.getElementById("pair");
const far = document.getElementById("far-table"); // at a party, only one of the two may be playing
const ends = far ? [main, openTable(far)] : [main];

for (const end of ends) {
  playHand(end);
  // The bar between the ends has the pause button, for whichever of them is the host.
  end.events.addEventListener("state", () => {
    pair.dataset.phase = end.table.dataset.phase;
    pair.dataset.host = ends.some(({ table }) => table.dataset.host) ? "1" : "";
  });
}

// A browser sends no click while another finger is down. Cards and tokens act on pointerdown anyway.
pair.addEventListener("touchend", (event) => {
  for (const { target, clientX, clientY } of event.changedTouches) {
    const button = target.closest(".bar button, .floor button, .cheers button");
    if (target !== event.target || !button?.contains(document.elementFromPoint(clientX, clientY))) continue;
    if (event.cancelable) event.preventDefault();
    button.click();
  }
});
