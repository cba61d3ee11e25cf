// Stands in for three things that came with iOS 15.4. site.js loads it only where they are missing.

// `svh`. Unlike `vh`, the root's client height leaves out the browser's bars.

const root = document.documentElement;
const measure = () => root.style.setProperty("--screen-height", `${root.clientHeight}px`);
addEventListener("resize", measure);
measure();

// `event.submitter`. Enter in a field also clicks the form's first button.

let clicked = null;

addEventListener(
  "click",
  ({ target }) => {
    clicked = target.closest("button, [type=submit]");
    setTimeout(() => (clicked = null));
  },
  true,
);

addEventListener(
  "submit",
  (event) => {
    if (clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  },
  true,
);

// `<dialog>`: `showModal()`, `close()`, the `close` event, Escape and `<form method="dialog">`.

const backdrop = Object.assign(document.createElement("div"), { className: "imitated-backdrop" });
const openDialog = () => document.querySelector("dialog[open]");
let opener = null;

HTMLElement.prototype.showModal = function () {
  openDialog()?.close();
  opener = document.activeElement;
  this.classList.add("imitated-dialog");
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true", tabindex: "-1" })) {
    this.setAttribute(name, value);
  }
  this.before(backdrop);
  this.focus();
};

HTMLElement.prototype.close = function () {
  if (!this.hasAttribute("open")) return;
  this.removeAttribute("open");
  backdrop.remove();
  opener?.focus();
  this.dispatchEvent(new Event("close"));
};

addEventListener("keydown", ({ key }) => key === "Escape" && openDialog()?.close());

addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "dialog") return;
  event.preventDefault();
  event.target.closest("dialog").close();
});

// A swap may take an open dialog away.
new MutationObserver(() => openDialog() || backdrop.remove()).observe(document.body, { childList: true, subtree: true });
