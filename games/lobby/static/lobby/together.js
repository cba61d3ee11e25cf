// Enter after a name goes on to the next one. Otherwise it would start the game without the others.

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.matches("#together [type=text]")) return;
  event.preventDefault();
  const names = [...field.form.querySelectorAll("[type=text]")];
  ((field.value.trim() && names[names.indexOf(field) + 1]) || field.form.querySelector(".primary")).focus();
});
