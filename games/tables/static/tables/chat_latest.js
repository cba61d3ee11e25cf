// On a phone the chat is far below the board, so its last line is repeated near the board, unless
// the viewer wrote it.
const link = document.getElementById("chat-latest");
const chat = document.getElementById("chat");

function showLatest() {
  const line = chat.querySelector(".chat-line:last-child:not(.mine) > p");
  link.hidden = !line;
  link.querySelector("[data-line]").replaceChildren(...(line?.cloneNode(true).childNodes ?? []));
}

showLatest();
new MutationObserver(showLatest).observe(chat, { childList: true, subtree: true });
