// The quiz: choosing the words for a say-it card, or a song for the sing card.

export function pickerOf({ byId, table }, onTyping) {
  const missed = new Set(); // cards whose words this player got wrong; they get a hint next time
  let open = null;

  function closePicker() {
    if (!open) return;
    const { picker, button } = open;
    open = null;
    if (picker.contains(document.activeElement)) button.focus({ preventScroll: true });
    picker.hidden = true;
    button.classList.remove("lifted");
    delete table.dataset.picking;
  }

  const pickingFor = () => open?.button;

  function openPicker(button, card, onPick) {
    closePicker();
    const picker = byId(card === "sing" ? "sing" : "say");
    open = { picker, button, card, onPick };
    const helped = missed.has(card) || "guided" in table.dataset;
    for (const choice of picker.children) choice.classList.toggle("hinted", helped && choice.dataset.say === card);
    picker.hidden = false;
    button.classList.add("lifted");
    table.dataset.picking = "1";
    // Deferred, or the press that opened the picker would move the focus back to the card.
    setTimeout(() => open?.picker.querySelector("button").focus({ preventScroll: true }));
  }

  function pick(words) {
    if (!open) return;
    const { card, onPick } = open;
    closePicker();
    if (!words) return;
    if (words !== card) missed.add(card);
    onPick(words);
  }

  /** Whether an open picker used this number key. */
  function pickByKey(index) {
    const choice = open?.picker.querySelectorAll("[data-say]")[index];
    if (choice) pick(choice.dataset.say);
    return Boolean(choice);
  }

  byId("floor").addEventListener("click", ({ target }) => {
    const choice = target.closest(".picker :is([data-say], [data-keep])");
    if (choice) pick(choice.dataset.say);
  });
  byId("song").addEventListener("input", onTyping);
  byId("song").addEventListener("submit", (event) => {
    event.preventDefault();
    pick(event.target.song.value.trim());
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closePicker());
  return { closePicker, openPicker, pickByKey, pickingFor };
}
