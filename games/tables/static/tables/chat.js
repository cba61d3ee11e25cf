// The answer to a line of chat is a fresh form. What was typed meanwhile is carried over to it.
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
