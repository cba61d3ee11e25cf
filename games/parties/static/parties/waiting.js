// A phone between its tables, or the big screen. The server closes the socket to make it load again.

import "../site/awake.js";
import { openSocket } from "../rush/socket.js";
import { setClock } from "./clock.js";

const NOTE_AFTER_MS = 1000;

const party = document.getElementById("party");
const note = document.getElementById("connection");
const parser = document.createElement("template");
let noteTimer;

// Becomes the page of a table, as if that had been loaded.
async function sitDown({ content, dataset }) {
  const scripts = [...content.querySelectorAll("script")].map((script) => script.getAttribute("src"));
  const sheets = [...content.querySelectorAll("link")];
  const loaded = sheets.map((sheet) => new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror })));
  document.head.append(...sheets);
  await Promise.all(loaded);
  document.getElementById("menu").close();
  document.body.className = dataset.bodyClass;
  const main = document.getElementById("main");
  main.replaceChildren(content);
  htmx.process(main);
  scrollTo(0, 0);
  await Promise.all(scripts.map((script) => import(script)));
}

function onFrame(html) {
  parser.innerHTML = html;
  for (const fragment of [...parser.content.children]) {
    if (fragment.id === "seated") sitDown(fragment).catch(() => location.reload());
    const target = fragment.id && document.getElementById(fragment.id);
    if (target) htmx.swap(target, fragment.outerHTML, { swapStyle: "outerHTML" });
  }
  setClock(html);
}

function onStatus(status) {
  clearTimeout(noteTimer);
  if (status) noteTimer = setTimeout(() => (note.hidden = false), NOTE_AFTER_MS);
  else note.hidden = true;
}

openSocket(party.dataset.socket, onFrame, onStatus);
