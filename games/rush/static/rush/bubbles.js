// Speech bubbles over the players.

const BUBBLE_MS = 1800;
const BUBBLE_RISE = 0.85; // the share of a bubble that table.css puts above its speaker

/** Where an element is, as the person who sits at this table sees it. */
function cornerOf(element, table) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (!table.matches(".end")) return { left, top };
  const edge = table.getBoundingClientRect();
  return table.matches(".turned") ? { left: edge.right - right, top: edge.bottom - bottom } : { left, top: top - edge.top };
}

export function showBubble(table, place, contents) {
  const bubble = document.createElement("p");
  bubble.className = "bubble pop";
  bubble.setAttribute("aria-hidden", "true");
  bubble.append(...contents);
  place.querySelector(".bubble")?.remove();
  place.append(bubble);
  // Kept on the screen, however near its edge the speaker sits.
  const { left, top } = cornerOf(place, table);
  const centre = left + place.offsetWidth / 2;
  const half = bubble.offsetWidth / 2 + 4;
  const shift = Math.max(0, half - centre) + Math.min(0, innerWidth - centre - half);
  bubble.style.setProperty("--shift", `${shift}px`);
  bubble.style.top = `${Math.max(0, bubble.offsetHeight * BUBBLE_RISE + 4 - top)}px`;
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}
