// The moves, the tracker, the chat and the menu open over the table, or beside it where there is room.
import { refresh } from "../tables/refreshes.js";

const board = document.getElementById("board");
const sheets = [...board.querySelectorAll(".sheet")];
const moves = document.getElementById("moves");
const stampOfLog = () => document.getElementById("log").dataset.stamp;
const hasRoom = matchMedia("(min-width: 62rem) and (min-height: 32rem)");
let hasHistoryEntry = false;

function openSheet(id) {
  for (const sheet of sheets) sheet.open = sheet.id === id;
  board.classList.toggle("reading", Boolean(id));
  // A sheet over the table looks like a page, so Back closes it.
  if (id && !hasRoom.matches && !hasHistoryEntry) {
    history.pushState(null, "");
    hasHistoryEntry = true;
  } else if (!id && hasHistoryEntry) {
    hasHistoryEntry = false;
    history.back();
  }
}

addEventListener("popstate", () => {
  if (!hasHistoryEntry) return;
  hasHistoryEntry = false;
  openSheet("");
});

export function uncoverTable() {
  if (!hasRoom.matches) openSheet("");
}

for (const sheet of sheets) {
  sheet.addEventListener("toggle", () => {
    if (sheet.open) openSheet(sheet.id);
    else if (!sheets.some((each) => each.open)) openSheet("");
    if (sheet === moves && sheet.open && stampOfLog() !== document.getElementById("choice").elements.stamp.value) refresh();
  });
}

function goToSheet(id) {
  const sheet = id ? document.getElementById(id) : sheets.find((each) => each.open);
  openSheet(id);
  sheet?.querySelector("summary").focus();
}

board.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sheet]");
  if (button?.matches("a")) event.preventDefault();
  if (button) goToSheet(button.dataset.sheet);
  if (button?.hash) document.querySelector(button.hash)?.scrollIntoView({ block: "nearest" });
});

addEventListener("keydown", ({ key }) => key === "Escape" && goToSheet(""));

// The whole log is fetched only while it can be seen.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target.id === "tree-play" && moves?.open) detail.parameters.more = stampOfLog();
});
