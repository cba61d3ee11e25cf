// The time that is left of the party's stage. A clock with `data-stage` is blank in any other.

const TIME = /<i data-left="([\d.]+)" data-stage="(\w+)"( data-running)?>/g;

let time = null;

function draw() {
  if (!time) return;
  const passed = time.running ? (performance.now() - time.heardAt) / 1000 : 0;
  const left = Math.max(0, Math.ceil(time.left - passed));
  const reading = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  for (const clock of document.querySelectorAll(".clock")) {
    const text = (clock.dataset.stage ?? time.stage) === time.stage ? reading : "";
    if (clock.textContent !== text) clock.textContent = text;
  }
}

/** Set the clocks by a frame from the party's socket. */
export function setClock(frame) {
  for (const [, left, stage, running] of frame.matchAll(TIME)) {
    time = { left: Number(left), stage, running, heardAt: performance.now() };
  }
  draw();
}

setInterval(draw, 250);
