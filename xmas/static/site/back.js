// Safari's Back button shows a page as it was left, and the scripts that had not arrived by then
// never run. Such a page would ignore taps and keep a hand on view, so it is loaded again.
// This script is not deferred, so that it has run before anything is drawn.
{
  let isReady = false;
  addEventListener("DOMContentLoaded", () => {
    isReady = true;
  });
  addEventListener("pageshow", ({ persisted }) => {
    // A secret is also left behind when the script that removes it has failed to load.
    if (!persisted || (isReady && !document.querySelector("[data-secret]"))) return;
    document.body?.replaceChildren();
    location.reload();
  });
}
