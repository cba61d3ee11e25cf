// Shows the guide's step that suits the draft, and rings the control that it names.
// lessons.step_for does the same without JavaScript.

/** A move's form fields as one text. The order of sets makes no difference. */
const moveIn = (fields) => [fields.get("row"), ...fields.getAll("pay"), ...fields.getAll("set").sort()].join();

function nextTap(guide, first) {
  const decided = document.getElementById("decided");
  if (decided.hidden) return first;
  return moveIn(new FormData(decided)) === moveIn(new URLSearchParams(guide.dataset.advised)) ? "confirm" : "clear";
}

function showStep() {
  const guide = document.getElementById("guide");
  const confirm = document.getElementById("confirm");
  if (!guide || !confirm) return;
  const steps = guide.querySelectorAll("[data-step]");
  const next = nextTap(guide, steps[0].dataset.step);
  for (const step of steps) step.hidden = step.dataset.step !== next;
  guide.querySelector("[data-step=confirm] b").textContent = confirm.textContent;
  guide.dataset.next = next;
  for (const id of ["clear", "confirm"]) document.getElementById(id).classList.toggle("primary", id === next);
  document.querySelector(".ringed")?.classList.remove("ringed");
  document.getElementById(next).classList.add("ringed");
}

for (const name of ["xmas:draft", "htmx:afterSettle"]) document.addEventListener(name, showStep);
showStep();
