// Takes a hand off a shared device's screen: once its move has been shown, and when the page is left.

const LAST_LOOK_MS = 2200;
const AFTER_SCORING_MS = 3800;

const choice = document.getElementById("choice");
let isPutAway = false;

export function endLastLookSoon() {
  const look = document.getElementById("last-look");
  if (!look) return;
  const end = () => {
    for (const secret of [look, ...document.querySelectorAll("#announcer > *")]) secret.remove();
  };
  look.addEventListener("click", end);
  setTimeout(end, document.querySelector("[data-moment=scored]") ? AFTER_SCORING_MS : LAST_LOOK_MS);
}

function putAway() {
  isPutAway = true;
  for (const secret of document.querySelectorAll("[data-secret], #announcer > *")) secret.remove();
}

// Safari's Back button shows a page as it was left, even one that must not be stored.
addEventListener("pagehide", putAway);
addEventListener("pageshow", () => isPutAway && location.reload());

document.addEventListener("visibilitychange", () => {
  if (document.hidden && (choice.elements.open || document.getElementById("last-look"))) putAway();
  else if (!document.hidden && isPutAway) location.reload();
});

// Nothing more is fetched or drawn until the page has been loaded again.
for (const name of ["htmx:confirm", "htmx:beforeOnLoad"]) {
  document.addEventListener(name, (event) => isPutAway && event.preventDefault());
}
