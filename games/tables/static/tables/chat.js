// Sending a chat line replaces the form. This copies anything typed meanwhile into the new form.
const chat = document.getElementById("chat");
const field = () => document.getElementById("chat-text");
let typed = "";

chat.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "chat-form") typed = field().value;
});

chat.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "chat-form") return;
  const sent = detail.requestConfig.parameters.text;
  const wasSaid = detail.xhr.status === 200 && typed.startsWith(sent);
  field().value = wasSaid ? typed.slice(sent.length).trimStart() : typed;
});
