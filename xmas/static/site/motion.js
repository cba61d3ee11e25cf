// Animates a move. The page is already up to date: only an inert copy of the card moves.

import { isOn } from "./switches.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

function placed(rect, width, height) {
  const x = rect.left + (rect.width - width) / 2;
  const y = rect.top + (rect.height - height) / 2;
  // A card shrinks into a small target such as an avatar, but does not swell to fill a row.
  const scale = Math.min(1.5, rect.width / width || 1, rect.height / height || 1);
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** Fly a copy of `card` between two viewport rectangles. The promise resolves when it lands. */
export async function fly(card, fromRect, toRect, { delay = 0, duration = 450, fade = false, turned = false } = {}) {
  if (reduced.matches || isOn("still") || document.hidden) return;
  const copy = card.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["id", "style", "data-card", "data-announce"]) element.removeAttribute(name);
  }
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  copy.inert = true;
  const width = card.getBoundingClientRect().width || Math.min(fromRect.width, toRect.width);
  copy.style.setProperty("--card-width", `${width}px`);
  if (!copy.matches(".card")) {
    copy.style.width = `${width}px`;
    copy.style.height = `${card.getBoundingClientRect().height || width}px`;
  }
  document.body.append(copy);
  const size = copy.getBoundingClientRect();
  const turn = turned ? " rotate(180deg)" : "";
  const flight = copy.animate(
    [
      { transform: placed(fromRect, size.width, size.height) + turn, opacity: 1 },
      { opacity: 1, offset: 0.7 },
      { transform: placed(toRect, size.width, size.height) + turn, opacity: fade ? 0 : 1 },
    ],
    { delay, duration, easing: "cubic-bezier(0.3, 0, 0.2, 1)", fill: "both" },
  );
  await Promise.allSettled([flight.finished]);
  copy.remove();
}
