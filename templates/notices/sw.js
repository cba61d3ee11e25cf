// The service worker: it shows pushes, and keeps the offline page. It stores no other page.

const site = {{ site|safe }};

async function keepOfflinePage() {
  const cache = await caches.open(site.cache);
  await cache.addAll([site.offline, ...site.assets]);
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name !== site.cache) await caches.delete(name);
  }
  // So that a page need not wait for this worker to wake.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(keepOfflinePage().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function fetchOr(event, kept) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(kept, { ignoreVary: true })) ?? Response.error();
  }
}

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  // A form that fails is left to the browser, which can send it again.
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fetchOr(event, site.offline));
  else if (site.assets.includes(pathname)) event.respondWith(fetchOr(event, pathname));
});

const windows = () => clients.matchAll({ type: "window", includeUncontrolled: true });

async function show({ title, body, path, link, lang }) {
  // News of a game replaces the last news of that game. The tag does that, except on iOS.
  // Whatever goes wrong here, the push must still be shown.
  for (const older of await registration.getNotifications().catch(() => [])) {
    if (older.data?.path === path) older.close();
  }
  const options = { body, lang, icon: site.icon, tag: path, renotify: true, data: { path, link } };
  await registration.showNotification(title, options);
  for (const page of await windows()) page.postMessage("news");
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function openPage({ path, link }) {
  const url = new URL(path, location.origin).href;
  // Any other window is left alone: it may be in the middle of a race.
  const page = (await windows()).find((each) => each.url === url);
  await (page ? page.focus() : clients.openWindow(new URL(link ?? path, location.origin).href));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

async function renew({ oldSubscription, newSubscription }) {
  if (!oldSubscription) return;
  const subscription = newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ old: oldSubscription.endpoint, endpoint, ...keys });
  await fetch(site.renew, { method: "POST", body });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
