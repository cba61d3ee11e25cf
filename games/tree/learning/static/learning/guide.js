// Shows the guide's step that suits the draft, and rings the control that it names.

function showStep() {
  const guide = document.getElementById("guide");
  const confirm = document.getElementById("confirm");
  if (!guide || !confirm) return;
  const [first, ...others] = guide.querySelectorAll("[data-step]");
  const chosen = !document.getElementById("decided").hidden;
  const next = chosen ? (confirm.disabled ? "clear" : "confirm") : first.dataset.step;
  for (const step of [first, ...others]) step.hidden = step.dataset.step !== next;
  guide.querySelector("[data-step=confirm] b").textContent = confirm.textContent;
  guide.dataset.next = next;
  document.querySelector(".ringed")?.classList.remove("ringed");
  document.getElementById(next).classList.add("ringed");
}

for (const name of ["xmas:draft", "htmx:afterSettle"]) document.addEventListener(name, showStep);
showStep();
