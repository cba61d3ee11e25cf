// Counts the others' chat lines that have come since this browser last had the chat open.
import { recall, remember } from "../site/switches.js";

const badge = document.getElementById("chat-unread");
const sheet = badge.closest("details");
const key = `chat-read-${location.pathname}`;

function count() {
  const lines = [...sheet.querySelectorAll(".chat-line:not(.mine)")].map((line) => Number(line.dataset.line));
  if (sheet.open && lines.length) remember(key, Math.max(...lines));
  badge.textContent = lines.filter((line) => line > Number(recall(key))).length || "";
}

sheet.addEventListener("toggle", count);
new MutationObserver(count).observe(document.getElementById("chat"), { childList: true, subtree: true });
count();
