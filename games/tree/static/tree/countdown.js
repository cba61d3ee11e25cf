// The countdown starts from the server's seconds left, because this device's clock may be wrong.

const HURRY_SECONDS = 20;

let ticking;

export function countDown() {
  clearInterval(ticking);
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  const ends = Date.now() + clock.dataset.seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.round((ends - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left === HURRY_SECONDS && clock.dataset.hurry) {
      document.dispatchEvent(new CustomEvent("xmas:announce", { detail: clock.dataset.hurry }));
    }
  };
  tick();
  ticking = setInterval(tick, 1000);
}
