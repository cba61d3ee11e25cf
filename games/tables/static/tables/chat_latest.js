// On a phone the chat is far below the board, so an unanswered line is repeated up there.
const link = document.getElementById("chat-latest");
const chat = document.getElementById("chat");

function showLatest() {
  const line = chat.querySelector(".chat-line:last-child:not(.mine) > p");
  link.hidden = !line;
  link.querySelector("[data-line]").replaceChildren(...(line?.cloneNode(true).childNodes ?? []));
}

showLatest();
new MutationObserver(showLatest).observe(chat, { childList: true, subtree: true });
