// Tells the stylesheet how much room the tree has, so that its cards are as large as will fit.
// Container queries would do this, but they need iOS 16.

export function fitTreeIn(page) {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.height) return;
    page.style.setProperty("--tree-width", `${contentRect.width}px`);
    page.style.setProperty("--tree-height", `${contentRect.height}px`);
  });
  const watch = () => {
    observer.disconnect();
    observer.observe(page.querySelector("#table .tiers"));
  };
  page.addEventListener("htmx:afterSwap", watch);
  watch();
}
