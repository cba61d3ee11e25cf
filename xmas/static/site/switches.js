// Choices that this browser remembers. If it allows no storage, they last until the page is left.

const chosen = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`xmas-${name}`) ?? "";
  } catch {
    return chosen.get(name) ?? "";
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`xmas-${name}`, value);
  } catch {
    chosen.set(name, value);
  }
}

export const isOn = (name) => Boolean(recall(name));
export const turn = (name, on) => remember(name, on ? "1" : "");

for (const box of document.querySelectorAll("[data-unless]")) {
  box.checked = !isOn(box.dataset.unless);
  box.addEventListener("change", () => turn(box.dataset.unless, !box.checked));
}
