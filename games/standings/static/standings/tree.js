// A circle's tree: arrow keys move among its ornaments (one tab stop), and a tap zooms in.
const frame = document.querySelector(".fir-window");
const ornaments = [...frame.querySelectorAll("a")];
const caption = document.querySelector(".fir-caption");
const closer = document.getElementById("closer");

function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, size: box.height };
}

function nearest(from, direction) {
  const here = centre(from);
  const beyond = ornaments
    .map((ornament) => ({ ornament, ...centre(ornament) }))
    .filter(({ y }) => (y - here.y) * direction > here.size * 0.6);
  const distance = ({ x, y }) => Math.hypot(x - here.x, y - here.y);
  return beyond.sort((a, b) => distance(a) - distance(b))[0]?.ornament;
}

const KEYS = {
  ArrowLeft: (from) => ornaments[ornaments.indexOf(from) - 1],
  ArrowRight: (from) => ornaments[ornaments.indexOf(from) + 1],
  ArrowUp: (from) => nearest(from, -1),
  ArrowDown: (from) => nearest(from, 1),
  Home: () => ornaments[0],
  End: () => ornaments[ornaments.length - 1],
};

function makeTabStop(chosen) {
  for (const ornament of ornaments) ornament.tabIndex = ornament === chosen ? 0 : -1;
}

function describe(event) {
  const ornament = event.target.closest("a");
  if (!ornament) return;
  caption.textContent = ornament.querySelector("title").textContent;
  if (event.type === "focusin") makeTabStop(ornament);
}

// `across` and `down` are fractions of the picture.
function lookAt(across, down) {
  frame.scrollLeft = across * frame.scrollWidth - frame.clientWidth / 2;
  frame.scrollTop = down * frame.scrollHeight - frame.clientHeight / 2;
}

makeTabStop(ornaments[ornaments.length - 1]);
frame.addEventListener("focusin", describe);
frame.addEventListener("pointerover", describe);
closer?.addEventListener("change", () => lookAt(0.5, 0.6));

frame.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || !ornaments.includes(event.target)) return;
  event.preventDefault();
  KEYS[event.key](event.target)?.focus();
});

// A tap that hits no link, because the ornaments are too small to be links, enlarges that part.
frame.addEventListener("click", (event) => {
  if (!closer || closer.checked || event.target.closest("a")) return;
  const box = frame.firstElementChild.getBoundingClientRect();
  closer.checked = true;
  lookAt((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
});
