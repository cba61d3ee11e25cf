// Choices that this browser remembers, if it allows storage at all.

export function recall(name) {
  try {
    return localStorage.getItem(`rush-${name}`) === "1";
  } catch {
    return false;
  }
}

export function remember(name, on) {
  try {
    localStorage.setItem(`rush-${name}`, on ? "1" : "");
  } catch {
    // Without storage, the choice lasts only until the page is left.
  }
}
