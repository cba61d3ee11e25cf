// Draws the pieces of a frame that differ from the last one. After a single step forward it sends
// `replay-step` to the document, so that a game's own script can animate the move.

const drawn = new Map();
const holder = (name) => document.querySelector(`[data-piece="${name}"]`);

export function draw(pieces, moving) {
  for (const [name, html] of pieces) {
    // A hidden piece only describes an animation, so it is filled only on a single step forward.
    if (holder(name).hidden) holder(name).innerHTML = moving ? html : "";
    else if (drawn.get(name) !== html) holder(name).innerHTML = html;
    drawn.set(name, html);
  }
  if (moving) document.dispatchEvent(new Event("replay-step"));
}

/** Move the chart's cursor, if there is a chart, to `share` (0 to 1) of its width. */
export function moveCursor(share) {
  const level = document.querySelector(".chart-level");
  if (!level) return;
  const cursor = document.querySelector(".chart-cursor");
  const [left, right] = level.getAttribute("d").match(/M([\d.]+) .*H([\d.]+)/).slice(1).map(Number);
  cursor.setAttribute("d", cursor.getAttribute("d").replace(/^M[\d.]+/, `M${left + (right - left) * share}`));
}
