// Enter after a name goes on to the next one. Otherwise it would start the game without the others.

const names = [...document.querySelectorAll("#together [type=text]")];

for (const [place, field] of names.entries()) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    ((field.value.trim() && names[place + 1]) || field.form.querySelector(".primary")).focus();
  });
}
