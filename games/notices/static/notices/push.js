// Turns push on for this browser. The form has an element for each state, and one is shown.

function show(form, state) {
  form.dataset.push = state;
  for (const part of form.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
}

function isIos() {
  // An iPad says that it is a Mac.
  const touchMac = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  return touchMac || /iPhone|iPad|iPod/.test(navigator.userAgent);
}

// Push came with iOS 16.4. Only a Home Screen app can test for it, so this goes by the version.
function isIosTooOld() {
  const found = /(?:iPhone OS |CPU OS |Version\/)(\d+)[._](\d+)/.exec(navigator.userAgent);
  return found !== null && Number(found[1]) * 100 + Number(found[2]) < 1604;
}

async function digest(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function stateOf(form) {
  if (!isSecureContext) return "insecure";
  if (isIos() && isIosTooOld()) return "old-iphone";
  if (isIos() && !navigator.standalone) return "iphone";
  if (!navigator.serviceWorker || !window.PushManager || !window.Notification) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  return subscription && (await digest(subscription.endpoint)) === form.dataset.known ? "on" : "off";
}

async function switchOn(form) {
  // This must come first, because Safari shows the prompt only in direct response to a tap.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(form, permission === "denied" ? "denied" : "off");
  await navigator.serviceWorker.register(document.getElementById("inbox-script").dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // Drop any existing subscription, which may have expired or been made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const key = atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(key, (letter) => letter.charCodeAt(0));
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) {
    form.elements[name].value = value;
  }
  form.submit();
}

export function setUp() {
  for (const form of document.querySelectorAll('[data-push=""]')) {
    show(form, "checking");
    stateOf(form).then((state) => show(form, state), () => show(form, "unsupported"));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (form.ariaBusy === "true") return;
      form.ariaBusy = "true";
      await switchOn(form).catch(() => show(form, "failed"));
      form.ariaBusy = "false";
    });
  }
}
