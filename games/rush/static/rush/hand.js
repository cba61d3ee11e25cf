// A player's cards and token. A tap shows at once, and the server's next frame corrects it.
// Every time here is `performance.now()`. After a sleep, WebKit lets an event's `timeStamp` drift from it.

import { fly } from "../site/motion.js";
import { pickerOf } from "./picker.js";
import { play, speak } from "./sound.js";
import { isOn, turn as turnSwitch } from "../site/switches.js";
import { announce } from "./table.js";

const STEADY_MS = 180; // taps on a card newer than this were meant for the previous card
const SHOUT_MS = 2000;
const TYPING_MS = 500; // between messages that say so
const FROZEN = ["coal", "words"];

const cardIn = (button) => button.querySelector(".card");
const nameOf = (button) => button.querySelector("[role=img]").getAttribute("aria-label");

/** Act on pointerdown. A click with no press before it comes from a key or a screen reader. */
function onPress(button, action) {
  let pressed = false;
  button.addEventListener("pointerdown", (event) => {
    pressed = true;
    if (event.button === 0) action();
  });
  button.addEventListener("keydown", () => (pressed = false));
  button.addEventListener("pointercancel", () => (pressed = false));
  button.addEventListener("click", () => {
    if (!pressed) action();
    pressed = false;
  });
}

/** Let a player play at a table from `openTable`. */
export function playHand(live) {
  const { byId, events, isMain, send, table } = live;
  const { closePicker, openPicker, pickByKey, pickingFor } = pickerOf(live, sayTyping);
  const buttons = [...byId("hand").children];
  const token = byId("token");
  const arrivedAt = buttons.map(() => 0);
  let leaving = null; // the button whose card was sent, until the server answers
  let signalAt = null;
  let dealSpoken = null;
  let shoutTimer;
  let typingSentAt = -Infinity;

  const tip = () => byId("tip").dataset.tip;
  const deal = () => Number(table.dataset.deal);

  function sayHere() {
    if (tip() === "elf") send({ do: "here" });
  }

  function sayTyping() {
    if (performance.now() - typingSentAt < TYPING_MS) return;
    typingSentAt = performance.now();
    send({ do: "typing" });
  }

  function canPass() {
    const { phase, connected } = table.dataset;
    return phase === "passing" && connected && !leaving && !FROZEN.includes(tip()) && buttons.every(cardIn);
  }

  function tapCard(button) {
    if (!canPass() || performance.now() - arrivedAt[buttons.indexOf(button)] < STEADY_MS) return sayHere();
    const card = cardIn(button);
    if (!card.matches(".card-special") || !("quiz" in table.dataset)) return pass(button);
    sayHere();
    if (pickingFor() === button) closePicker();
    else openPicker(button, card.dataset.card, (words) => pass(button, words));
  }

  function pass(button, say) {
    const turn = Number(byId("turn").dataset.turn);
    closePicker();
    if (!canPass() || !send({ do: "pass", deal: deal(), turn, slot: buttons.indexOf(button), say })) return;
    const card = cardIn(button);
    const from = card.getBoundingClientRect();
    const turned = table.matches(".turned");
    const [x, y] = turned ? [innerWidth, from.top + from.height / 2] : [-from.width, from.top - from.height / 2];
    fly(card, from, new DOMRect(x, y, from.width, from.height), { duration: 260, fade: true, turned });
    leaving = button;
    button.classList.add("leaving");
    play("pass");
  }

  function grab() {
    const { phase, role } = table.dataset;
    const lateInRace = phase === "result" && signalAt !== null;
    if (!lateInRace && (role !== "player" || !["passing", "race"].includes(phase))) return;
    if (token.matches(".pressed") || FROZEN.includes(tip())) return;
    const ms = signalAt === null ? undefined : Math.round(performance.now() - signalAt);
    if (!send({ do: "grab", deal: deal(), ms })) return;
    // Held down for a moment, so that a double tap is one grab.
    token.classList.add("pressed");
    setTimeout(() => token.classList.remove("pressed"), 400);
    play("grab");
  }

  function onKey(event) {
    const { target, key, code } = event;
    if (!byId("keys").checked || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("input, dialog")) return;
    // Match the physical key too, since some layouts need Shift for digits.
    const digit = /^[1-5]$/.test(key) ? key : /^Digit([1-5])$/.exec(code)?.[1];
    const onOtherButton = target.closest("button, a, summary") && !target.closest("#hand, #token");
    if (key === " " && (table.dataset.phase === "race" || !onOtherButton)) {
      event.preventDefault();
      if (!event.repeat) grab();
    } else if (digit && !event.repeat && !pickByKey(digit - 1) && buttons[digit - 1]) {
      tapCard(buttons[digit - 1]);
    }
  }

  function onPhase({ detail: phase }) {
    closePicker();
    token.classList.remove("pressed"); // a grab that was just too early must not block the real one
    byId("shout").hidden = true;
    byId("signal").textContent = phase === "race" && table.dataset.role === "player" ? token.dataset.signal : "";
    if (isMain && phase === "countdown" && !document.activeElement.closest("#hand, dialog")) {
      buttons[0].focus({ preventScroll: true });
    }
    if (phase === "race") requestAnimationFrame(() => (signalAt = performance.now()));
    else if (phase !== "result") signalAt = null;
  }

  function onNewCard(button) {
    arrivedAt[buttons.indexOf(button)] = performance.now();
    if (pickingFor() === button) closePicker();
    if (cardIn(button) && dealSpoken === deal()) announce(nameOf(button));
  }

  function onFrame() {
    const { hint } = byId("tip").dataset;
    table.dataset.tip = tip() ?? "";
    for (const [slot, button] of buttons.entries()) button.classList.toggle("hinted", hint === String(slot));
    if (dealSpoken !== deal() && buttons.some(cardIn)) {
      dealSpoken = deal();
      announce(byId("hand").dataset.dealt.replace("{cards}", buttons.map(nameOf).join(", ")));
    }
  }

  function onAnswer() {
    if (!leaving) return;
    // If the same number came back into the same slot, the server sent no fragment for it.
    if (performance.now() - arrivedAt[buttons.indexOf(leaving)] > 50) onNewCard(leaving);
    leaving.classList.remove("leaving");
    leaving = null;
  }

  function onShout({ detail: cue }) {
    byId("shout").replaceChildren(...cue.childNodes);
    byId("shout").hidden = false;
    announce(byId("shout").textContent);
    if (isMain && "aloud" in cue.dataset) speak(byId("shout").textContent);
    clearTimeout(shoutTimer);
    shoutTimer = setTimeout(() => (byId("shout").hidden = true), SHOUT_MS);
  }

  for (const [slot, button] of buttons.entries()) {
    onPress(button, () => tapCard(button));
    events.addEventListener(`slot-${slot}`, () => onNewCard(button));
  }
  onPress(token, grab);
  byId("floor").addEventListener("pointerdown", sayHere);
  // WebKit may keep even a `no-store` page for Back, and by then someone else may hold the device.
  addEventListener("pagehide", () => {
    for (const button of buttons) cardIn(button)?.remove();
  });
  const listeners = { phase: onPhase, frame: onFrame, turn: onAnswer, shout: onShout };
  for (const [name, listener] of Object.entries(listeners)) events.addEventListener(name, listener);
  if (!isMain) return;
  addEventListener("keydown", onKey);
  // Some browsers click a focused button when Space comes up, whatever happened as it went down.
  byId("hand").addEventListener("keyup", (event) => event.key === " " && byId("keys").checked && event.preventDefault());
  byId("keys").checked = !isOn("no-keys");
  byId("keys").addEventListener("change", ({ target }) => turnSwitch("no-keys", !target.checked));
}
