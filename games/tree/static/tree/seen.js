// Tells the server that a person has really seen the board, so that it need not send a notice.
// An open tab is not enough: it must be in sight, and in use just before or at any time after.

const RECENT_MS = 10000;

const choice = document.getElementById("choice");
const field = (name) => choice.elements[name].value;
let told = "looked" in choice.dataset ? field("stamp") : null;
let usedAt = -Infinity;

export async function noticeBoard() {
  const stamp = field("stamp");
  if (stamp === told || !field("seat") || document.hidden || Date.now() - usedAt > RECENT_MS) return;
  told = stamp;
  try {
    await fetch(choice.dataset.seenUrl, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams({ seat: field("seat"), seen: field("seen") }),
    });
  } catch {
    setTimeout(() => (told = null), RECENT_MS);
  }
}

function used(event) {
  // Browsers report a resting mouse as moving when the page changes beneath it.
  if (!event.isTrusted || (event.type === "pointermove" && !event.movementX && !event.movementY)) return;
  usedAt = Date.now();
  noticeBoard();
}

for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  addEventListener(name, used, { passive: true, capture: true });
}

// People confirm a move and put the phone down, so that tap does not count as seeing what follows.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.matches("#decided")) usedAt = -Infinity;
});
