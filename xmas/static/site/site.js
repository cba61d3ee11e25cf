// What every page shares: announcements, toasts, copying, sending forms, and focus across swaps.

const announcer = document.getElementById("announcer");
const toast = document.getElementById("toast");
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, textarea, summary";

document.documentElement.classList.add("js");
if (!window.HTMLDialogElement) import("./old_safari.js");

// Announcements

const spoken = new WeakSet();
const lastSaid = new Map();

function announce(text) {
  // A new node each time, so that the same words said twice are heard twice.
  const line = document.createElement("p");
  line.textContent = text;
  announcer.append(line);
  setTimeout(() => line.remove(), 10000);
}

function announceNew({ aloud }) {
  for (const element of document.querySelectorAll("[data-announce]")) {
    if (spoken.has(element)) continue;
    spoken.add(element);
    const text = (element.dataset.announce || element.textContent).replace(/\s+/g, " ").trim();
    const repeated = element.id && lastSaid.get(element.id) === text;
    if (element.id) lastSaid.set(element.id, text);
    if (text && !repeated && (aloud || element.closest(".messages"))) announce(text);
  }
}

announceNew({ aloud: false });
document.addEventListener("xmas:announce", (event) => announce(event.detail));

// Toasts

let toastTimer;

function showToast(tone, text, seconds) {
  const note = document.createElement("p");
  note.className = `note ${tone}`;
  note.textContent = text;
  // An open dialog would cover the note.
  const layer = document.querySelector("dialog[open]") ?? document.body;
  if (toast.parentElement !== layer) layer.append(toast);
  clearTimeout(toastTimer);
  toast.replaceChildren(note);
  if (seconds) toastTimer = setTimeout(showConnection, seconds * 1000);
}

let failedOffline = false;

function showConnection() {
  if (!navigator.onLine) return showToast("warning", toast.dataset.offline);
  if (failedOffline) showToast("error", toast.dataset.failed, 12);
  else toast.replaceChildren();
  failedOffline = false;
}

addEventListener("online", showConnection);
addEventListener("offline", showConnection);

function isBackground({ requestConfig }) {
  return requestConfig?.verb === "get" && !requestConfig.triggeringEvent?.isTrusted;
}

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => {
    failedOffline ||= !navigator.onLine && !isBackground(detail);
    if (!navigator.onLine) showConnection();
    // A failed poll tries again by itself, and the player did nothing that they could repeat.
    else if (!isBackground(detail)) showToast("error", toast.dataset.failed, 12);
  });
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && !isBackground(detail) && toast.querySelector(".error")) showConnection();
});

// 4xx answers are swapped in, but a whole error page must not land inside a fragment.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400 && detail.xhr.responseText.includes("data-error-page")) {
    detail.shouldSwap = false;
    detail.isError = true;
  }
});

// Copying and sharing. Plain HTTP has neither the clipboard nor the share sheet.

function copyBySelection(text, button) {
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.readOnly = true;
  field.value = text;
  // Beside the button, since everything outside an open dialog is inert.
  button.after(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text, button)) {
      prompt(toast.dataset.copyByHand, text);
      return;
    }
  }
  showToast("success", button.dataset.copied || toast.dataset.copied, 3);
}

async function share(button) {
  const url = new URL(button.dataset.share, location.href).href;
  const { shareText: text, shareTitle: title } = button.dataset;
  try {
    await navigator.share({ url, text, title });
  } catch (error) {
    if (error.name !== "AbortError") await copy(text ? `${text} ${url}` : url, button);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share], [data-print], [data-open]");
  if (!button) return;
  if ("share" in button.dataset) share(button);
  else if ("copy" in button.dataset) copy(button.dataset.copy, button);
  else if ("open" in button.dataset) document.getElementById(button.dataset.open).showModal();
  else print();
});

// Sending forms. On a slow connection, a second tap would open a second table or seat a second
// guest.

const SENDING_MS = 20000; // then unlock the form: a download or a stopped load keeps this page
let lastSubmitter;

// In the capture phase, so that cancelling the submission stops htmx too.
document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    const repeats = submitter === lastSubmitter && form.matches("[method=post]:is(.htmx-request, .sending)");
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    lastSubmitter = submitter;
    if (repeats || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !form.matches("[method=post]")) return;
  form.classList.add("sending");
  setTimeout(() => form.classList.remove("sending"), SENDING_MS);
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".sending")) form.classList.remove("sending");
});

// The server says this when a tap on this page has switched player.
document.addEventListener("drawn-for", ({ detail }) => {
  for (const field of document.getElementsByName("drawn_for")) field.value = detail.player;
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  document.body.setAttribute("hx-headers", JSON.stringify({ ...headers, "X-Drawn-For": detail.player }));
});

// Waiting for a replay, an upload or a download, which may be in a queue.

const SLOW_MS = 400;
const DOWNLOAD_SECONDS = 8; // a download keeps this page, and the browser then shows its progress
let slowTimer;

function showWaiting({ dataset }) {
  const isDownload = dataset.slow === "download";
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => {
    showToast("info", isDownload ? toast.dataset.downloading : toast.dataset.waiting, isDownload ? DOWNLOAD_SECONDS : 120);
    const bar = document.createElement("progress");
    bar.setAttribute("aria-hidden", "true");
    toast.firstChild.append(bar);
  }, SLOW_MS);
}

addEventListener("click", ({ target, defaultPrevented, ctrlKey, metaKey, shiftKey }) => {
  const link = target.closest?.("a[data-slow]");
  if (link && !(defaultPrevented || ctrlKey || metaKey || shiftKey)) showWaiting(link);
});
addEventListener("submit", ({ target: form }) => "slow" in form.dataset && showWaiting(form));
addEventListener("pagehide", () => {
  clearTimeout(slowTimer);
  showConnection();
});

// Focus across swaps

let held = null;

function holdFocus() {
  const element = document.activeElement;
  if (element === document.body) return;
  const ids = [];
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    if (parent.id) ids.push(parent.id);
  }
  held = { element, ids };
}

function takesFocus(element) {
  element?.focus({ preventScroll: true });
  return document.activeElement === element;
}

function restoreFocus() {
  if (!held) return;
  const { element, ids } = held;
  held = null;
  if (element.isConnected || document.activeElement !== document.body) return;
  if (takesFocus(document.getElementById(element.id))) return;
  const region = ids.map((id) => document.getElementById(id)).find(Boolean);
  if (!region) return;
  const twin = [...region.querySelectorAll(FOCUSABLE)].find(
    (other) => element.name && other.name === element.name && other.value === element.value,
  );
  if (twin && takesFocus(twin)) return;
  // Never some other button: a second press of Enter would act on it.
  const fallback = region.querySelector("[data-focus], [aria-invalid=true]") ?? region;
  if (!fallback.matches(`${FOCUSABLE}, [tabindex]`)) fallback.tabIndex = -1;
  takesFocus(fallback);
}

// A refused form comes back scrolled to the top, where it may look as if nothing had happened.
const refused = document.querySelector("main [aria-invalid=true]");
if (refused?.getBoundingClientRect().bottom > innerHeight) {
  refused.scrollIntoView({ block: "center" });
}

for (const name of ["htmx:beforeSwap", "htmx:oobBeforeSwap", "htmx:wsBeforeMessage"]) {
  document.addEventListener(name, holdFocus);
}

// Watching the page, not htmx, also covers swaps whose trigger is gone and frames from a socket.
new MutationObserver(() => {
  restoreFocus();
  announceNew({ aloud: true });
}).observe(document.body, { childList: true, subtree: true });
