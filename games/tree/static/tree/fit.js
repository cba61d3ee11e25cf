// Tells the stylesheet how much room the tree has, so that its cards are as large as will fit.
// Container queries would do this, but they need iOS 16.

export function fitTreeIn(page) {
  let width;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    // While sets are built the rows close up, and the cards keep their size, so that the tap is quick.
    if (!contentRect.height || (contentRect.width === width && page.querySelector(".scoring"))) return;
    width = contentRect.width;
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
