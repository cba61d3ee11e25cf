// Shows each choosing tap at once, with no request. It draws what choosing.py and _turn.html would.
import { play } from "../site/sound.js";
import { isRefresh } from "../tables/refreshes.js";
import { afterTap, fieldsOf, readDraft, spare } from "./draft.js";

const byId = (id) => document.getElementById(id);
const form = byId("choice");
const region = byId("tree-play");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const pictureOf = (card) => byId(`card-${card}`).querySelector(".card").cloneNode(true);

let sent; // this turn's choices, as the server wrote them
let choices;
let draft;

const vpOf = (set) => choices.vpBySize[set.cards + set.santas];

function showPicture(place, card) {
  if (place.firstElementChild?.dataset.card !== card) place.replaceChildren(...(card ? [pictureOf(card)] : []));
}

function drawRows() {
  for (const row of region.querySelectorAll("button.branch")) {
    row.setAttribute("aria-pressed", row.id === `row-${draft.row}`);
  }
  for (const [place, slot] of region.querySelectorAll("button.slot").entries()) {
    slot.hidden = !draft.pay[place];
    slot.setAttribute("aria-current", !slot.hidden && draft.slot === place + 1);
    showPicture(slot.querySelector(".paid"), draft.pay[place]);
  }
}

function drawHand() {
  for (const card of choices.kinds) {
    const [stack, set] = [byId(`card-${card}`), draft.sets.find(({ item }) => item === card)];
    const size = spare(draft, choices, card) + (choices.rows[draft.row]?.gains[card] ?? 0);
    const change = size - (choices.held[card] ?? 0);
    Object.assign(stack.dataset, { size, set: set ? "yes" : "no" });
    stack.querySelector("b").textContent = set ? `${set.cards}${set.santas ? `+${set.santas}` : ""}` : size;
    stack.querySelector("i").textContent = set ? `★${vpOf(set)}` : change > 0 ? `+${change}` : change ? `−${-change}` : "";
  }
}

function drawSetSize() {
  const set = draft.sets[draft.sets.length - 1];
  byId("set-size").hidden = !set;
  byId("dock").classList.toggle("scoring", Boolean(set));
  for (const stepper of set ? region.querySelectorAll(".stepper") : []) {
    const [card, count] = stepper.dataset.part === "cards" ? [set.item, set.cards] : ["santa", set.santas];
    const [down, heap, up] = stepper.children;
    showPicture(heap.firstElementChild, card);
    heap.lastElementChild.textContent = count;
    down.setAttribute("aria-disabled", !count);
    up.setAttribute("aria-disabled", !spare(draft, choices, card));
    for (const button of [down, up]) button.value = `${button.id}-${set.item}`;
  }
}

/** For each seat, the cards that the draft is sure to cost it. */
function drawLosses() {
  return [...region.querySelectorAll(".loss")].map((label, seat) => {
    const lost = sum(draft.sets.map(({ item }) => choices.losses[item][seat]));
    label.textContent = lost ? `−${lost}` : "";
    return lost;
  });
}

/** The preview's sentences, and the label of Confirm. */
function preview(drawn) {
  const { words, kinds } = choices;
  if (draft.row) {
    const { worth, paying, label } = choices.rows[draft.row];
    const paid = draft.pay.map((card) => kinds.indexOf(card)).sort();
    return { lines: [words.worth[worth[paid.join("")]], paying], label, ready: true };
  }
  const ready = draft.sets.length > 0 && draft.sets.every(vpOf);
  const vp = ready ? sum(draft.sets.map(vpOf)) : 0;
  const lines = ready ? [words.reach[vp], words.draw[drawn]] : [draft.sets.length && words.tooFew];
  return { lines, label: words.score[vp], ready };
}

function writeFields() {
  for (const place of region.querySelectorAll("[data-draft]")) {
    const inputs = fieldsOf(draft).map(([name, value]) => {
      const input = Object.assign(document.createElement("input"), { type: "hidden", name, value });
      input.setAttribute("form", place.dataset.draft);
      return input;
    });
    place.replaceChildren(...inputs);
  }
}

function draw(wasRefused) {
  const chosen = fieldsOf(draft).length > 0;
  drawRows();
  drawHand();
  drawSetSize();
  writeFields();
  const { lines, label, ready } = preview(sum(drawLosses()));
  const words = wasRefused && !draft.pay.length ? choices.words.noSet : lines.filter(Boolean).join(" ");
  byId("preview").textContent = words;
  byId("news").hidden = Boolean(words || byId("note"));
  byId("undecided").hidden = chosen;
  byId("decided").hidden = !chosen;
  Object.assign(byId("confirm"), { textContent: label, disabled: !ready });
  document.dispatchEvent(new CustomEvent("xmas:draft"));
}

function speak() {
  const paid = [...region.querySelectorAll(".paid > .card")].map((card) => card.getAttribute("aria-label"));
  const said = [!byId("decided").hidden && byId("confirm").textContent, paid.join(", "), byId("preview").textContent];
  document.dispatchEvent(new CustomEvent("xmas:announce", { detail: said.filter(Boolean).join(". ") }));
}

region.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=tap]");
  if (!button) return;
  event.preventDefault();
  if (byId("decided").matches(".htmx-request")) return;
  const before = draft;
  draft = afterTap(before, choices, button.value);
  for (const id of ["note", "hint-words"]) byId(id)?.remove();
  draw(draft === before && button.id.startsWith("card-"));
  // Never Confirm itself, or a second press of Enter would play the move.
  if (button.closest("[hidden]")) byId("words").focus({ preventScroll: true });
  if (draft !== before) play([587], 0.06);
  speak();
});

function begin(keepDraft) {
  const now = byId("choices")?.dataset.choices;
  // A refresh brings back the draft that it was sent with, and there may have been taps since.
  if (now && now === sent && keepDraft) return draw();
  [sent, choices, draft] = [now, now && JSON.parse(now), readDraft(new FormData(form))];
}

region.addEventListener("htmx:afterSwap", ({ target, detail }) => target === region && begin(isRefresh(detail)));
begin();
