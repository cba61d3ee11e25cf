// Runs on every page. Registers the service worker, and shows the unread count in badge and title.

const POLL_MS = 30000;
const LOOKING_MS = 60000;

const script = document.getElementById("inbox-script");
const link = document.getElementById("inbox-link");

// Plain HTTP has no service worker, and a private window may refuse one.
navigator.serviceWorker?.register(script.dataset.worker).catch(() => {});

function setUpPush() {
  if (document.querySelector("[data-push]")) import(script.dataset.pushScript).then((push) => push.setUp());
}

setUpPush();
document.addEventListener("htmx:afterSettle", setUpPush);

let state = link && { unread: Number(link.dataset.unread), here: Number(link.dataset.here) };
// A reload does not prove that anyone is looking: a lobby reloads itself when its game starts.
const reloaded = document.referrer === location.href || performance.getEntriesByType("navigation")[0]?.type === "reload";
let touchedAt = reloaded ? 0 : Date.now();
let asked = 0;
let timer;

function show() {
  const { unread } = state;
  link.querySelector(".badge").textContent = unread || "";
  document.title = (unread ? `(${unread}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  navigator.setAppBadge?.(unread).catch(() => {});
}

async function ask(url, options) {
  const turn = ++asked;
  refreshIn(POLL_MS);
  try {
    const response = await fetch(url, options);
    const answer = await response.json();
    if (turn !== asked) return;
    const changed = answer.unread !== state.unread;
    state = answer;
    show();
    if (changed) document.body.dispatchEvent(new Event("inbox-changed"));
    if (!options) reportSeen();
  } catch {
    // The next poll tries again.
  }
}

function refreshIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => ask(`${link.dataset.count}?path=${encodeURIComponent(location.pathname)}`), ms);
}

// Marks notices about this page as read, but only if it is visible and was used recently.
function reportSeen() {
  if (!state.here || document.hidden || Date.now() - touchedAt > LOOKING_MS) return;
  const body = new URLSearchParams({ path: location.pathname, upto: state.here });
  state.here = 0;
  ask(link.dataset.seen, { method: "POST", body, headers: JSON.parse(document.body.getAttribute("hx-headers")) });
}

function touched() {
  touchedAt = Date.now();
  reportSeen();
}

if (link) {
  show();
  refreshIn(POLL_MS);
  reportSeen();
  const soon = () => refreshIn(500);
  for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, touched, { passive: true });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    touchedAt = Date.now();
    soon();
  });
  document.body.addEventListener("table-changed", soon);
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.requestConfig?.verb === "post" && soon());
  addEventListener("online", soon);
  navigator.serviceWorker?.addEventListener("message", soon);
}
