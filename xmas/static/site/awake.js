// Keeps the screen on. Plain HTTP has no wake lock, and a browser may refuse one.

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
