// Fires `table-changed` on the body whenever the table has a revision that this page has not seen.
import { LISTENER, refresh } from "./refreshes.js";

const HEARTBEAT_MS = 10000;
const PATIENCE_MS = 4000;
const RETRY_MS = 1500;
const NO_SUCH_TABLE = 4404;

const marker = document.querySelector("[data-table-socket]");
let revision = Number(marker.dataset.revision);
let socket;
let timer;

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function heartbeat() {
  socket.send("?");
  later(connect, PATIENCE_MS);
}

function connect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(location.origin.replace("http", "ws") + marker.dataset.tableSocket);
  later(connect, HEARTBEAT_MS);
  socket.onmessage = (event) => {
    later(heartbeat, HEARTBEAT_MS);
    if (Number(event.data) > revision) {
      revision = Number(event.data);
      refresh();
    }
  };
  socket.onclose = (event) => {
    if (event.code === NO_SUCH_TABLE) location.assign("/");
    else later(connect, RETRY_MS);
  };
}

// A phone that slept may hold a socket that only looks open.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
// After a failed request, forget the revision, so that the next heartbeat triggers a refresh.
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.body.addEventListener(name, () => {
    revision = -1;
  });
}
// If the game changed while a partial was loading, the page fetches that partial again.
const askedAt = new WeakMap();
document.body.addEventListener("htmx:beforeRequest", ({ detail }) => askedAt.set(detail.xhr, revision));
document.body.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const listens = target.matches(LISTENER) || target.querySelector(LISTENER);
  if (listens && askedAt.get(detail.xhr) < revision) refresh();
});
// The lobby reloads when the game starts. Scroll to the top first, or the board would open at the
// lobby's scroll position.
document.body.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect")) {
    scrollTo({ top: 0, behavior: "instant" });
  }
});
// htmx adds its listeners on DOMContentLoaded, so connect after that or an event could be missed.
addEventListener("DOMContentLoaded", () => setTimeout(connect));
