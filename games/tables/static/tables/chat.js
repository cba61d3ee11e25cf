// Sending a chat line replaces the form. This copies anything typed meanwhile into the new form,
// and sends in turn any lines that were entered meanwhile.
const chat = document.getElementById("chat");
const field = () => document.getElementById("chat-text");
const queue = [];
let underWay = null; // the line that is being sent
let shown = ""; // the same, for as long as the field shows it
let typed = "";

const after = (sent, text) => (sent && text.startsWith(sent) ? text.slice(sent.length).trimStart() : text);

// On the window and in the capture phase, to come before site.js ignores it as a double tap.
addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "chat-form") return;
    if (underWay === null) {
      underWay = shown = field().value;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    const line = after(shown, field().value);
    if (!line.trim()) return;
    queue.push(line);
    field().value = shown = "";
  },
  true,
);

function giveBack(text) {
  field().value = [underWay, ...queue.splice(0), after(shown, text)].filter(Boolean).join(" ");
  underWay = null;
}

chat.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "chat-form") typed = field().value;
});

chat.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "chat-form") return;
  if (detail.xhr.status !== 200) return giveBack(typed);
  const draft = after(shown, typed);
  underWay = null;
  if (queue.length) {
    field().value = queue.shift();
    document.getElementById("chat-send").click();
    shown = "";
  }
  field().value = draft;
});

// The form is still on the page only if no answer replaced it.
chat.addEventListener("htmx:afterRequest", ({ detail: { requestConfig: { elt } } }) => {
  if (elt.id === "chat-form" && elt.isConnected) giveBack(field().value);
});
