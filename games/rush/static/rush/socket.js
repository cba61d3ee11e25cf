// The table's socket. Unlike htmx's own, it never queues a tap, notices silence, and retries soon.

const SILENCE_MS = 5000;
const QUIET_MS = 2800; // a live table is never quiet for longer
const RETRY_MS = [150, 400, 800, 1200];
const RELOAD = 4002;
const CROWDED = 4409;
const REASONS = { 4001: "restarting", 4409: "crowded", 4500: "trouble" };

// `onStatus` gets "" when connected, or else the reason. Returns a `send` function, which returns
// whether the message was sent.
export function openSocket(path, onFrame, onStatus, onOutOfDate = () => location.reload()) {
  let socket = null;
  let timer;
  let sent = 0;
  let failures = 0;
  let heardAt = 0;
  let status = null;

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function report(next) {
    status = next;
    onStatus(status);
  }

  function disconnect() {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lost(code) {
    disconnect();
    clearTimeout(timer);
    if (code === RELOAD) return onOutOfDate();
    report(REASONS[code] ?? (status || "lost"));
    if (code !== CROWDED) later(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function connect() {
    disconnect();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    later(lost, SILENCE_MS);
    socket.onclose = ({ code }) => lost(code);
    socket.onmessage = ({ data }) => {
      later(lost, SILENCE_MS);
      failures = 0;
      heardAt = Date.now();
      if (status !== "") report("");
      // Answer pings before drawing, because the server times the round trip.
      for (const [, word] of data.matchAll(/<i data-ping="(\w+)">/g)) send({ do: "pong", say: word });
      onFrame(data);
    };
  }

  function send(message) {
    if (status !== "" || socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify({ n: sent++, ...message }));
    return true;
  }

  // A phone that slept may hold a socket that only looks open.
  function wake() {
    if (document.hidden || (socket && Date.now() - heardAt < QUIET_MS)) return;
    if (status === "") report("lost");
    connect();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("pagehide", disconnect);
  addEventListener("online", wake);
  addEventListener("offline", () => lost());
  addEventListener("click", () => status === "crowded" && connect());
  connect();
  return send;
}
