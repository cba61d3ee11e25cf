// The knockout game counts lives, and the game for points counts hands. Show only the one in use.

const { form } = document.querySelector("[name=rules_version]");
const rowOf = (name) => form.querySelector(`.panel > * [name=${name}]`).closest(".panel > *");

function show() {
  const forPoints = form.elements.rules_version.value === "2";
  rowOf("option").hidden = forPoints;
  rowOf("hands").hidden = !forPoints;
}

form.addEventListener("change", show);
addEventListener("pageshow", show); // Back restores the choice after this script has run
show();
