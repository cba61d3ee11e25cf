// The move in the making, and what each tap does to it. drafts.py does the same without JavaScript.
// No rule is here: `choices` holds what the server has worked out for this turn.

const SANTA = "santa";
const STEPPERS = { more: [1, 0], fewer: [-1, 0], wild: [0, 1], tame: [0, -1] };

export const NO_DRAFT = { row: 0, pay: [], slot: 1, sets: [] };

export function readDraft(form) {
  const sets = form.getAll("set").map((text) => {
    const [item, cards, santas] = text.split(".");
    return { item, cards: Number(cards), santas: Number(santas) };
  });
  return { row: Number(form.get("row")), pay: form.getAll("pay"), slot: Number(form.get("slot") ?? 1), sets };
}

export function fieldsOf({ row, pay, slot, sets }) {
  if (row) return [["row", row], ...pay.map((card) => ["pay", card]), ["slot", slot]];
  return sets.map(({ item, cards, santas }) => ["set", `${item}.${cards}.${santas}`]);
}

/** How many of `card` stay in the hand. */
export function spare({ pay, sets }, choices, card) {
  const inSets = sets.reduce((sum, set) => sum + (card === SANTA ? set.santas : set.item === card ? set.cards : 0), 0);
  return (choices.held[card] ?? 0) - pay.filter((paid) => paid === card).length - inSets;
}

/** The draft after a tap such as `row-3`, or the same draft if the tap cannot apply. */
export function afterTap(draft, choices, tap) {
  const next = edited(draft, choices, ...tap.split("-"));
  return next && choices.kinds.every((card) => spare(next, choices, card) >= 0) ? next : draft;
}

const scoring = (sets) => ({ ...NO_DRAFT, sets });

function edited(draft, choices, what, which) {
  const { row, pay, sets } = draft;
  if (what === "clear") return NO_DRAFT;
  if (what === "best") return scoring(choices.best);
  if (what === "row") return Number(which) !== row && { ...NO_DRAFT, row: Number(which), pay: choices.rows[which].pay };
  if (what === "slot") return payAnother(draft, choices, Number(which));
  if (what in STEPPERS) return step(sets, which, ...STEPPERS[what]);
  if (pay.length) return payWith(draft, choices, which);
  if (which === SANTA && sets.length) return step(sets, sets[sets.length - 1].item, 0, 1);
  if (sets.some(({ item }) => item === which)) return scoring(sets.filter(({ item }) => item !== which));
  return choices.starts[which] && scoring([...sets, choices.starts[which]]);
}

function payWith(draft, choices, card) {
  const [pay, place] = [[...draft.pay], draft.slot - 1];
  if (card !== pay[place] && pay.includes(card) && !spare(draft, choices, card)) pay[pay.indexOf(card)] = pay[place];
  pay[place] = card;
  return { ...draft, pay, slot: ((place + 1) % pay.length) + 1 };
}

function payAnother(draft, choices, slot) {
  const [kinds, pay] = [choices.rows[draft.row].byUse, [...draft.pay]];
  const at = kinds.indexOf(pay[slot - 1]) + 1;
  const next = [...kinds.slice(at), ...kinds.slice(0, at)].find((card) => spare(draft, choices, card));
  pay[slot - 1] = next ?? pay[slot - 1];
  return { ...draft, pay, slot };
}

function step(sets, item, cards, santas) {
  const stepped = sets.map((set) =>
    set.item === item ? { item, cards: Math.max(set.cards + cards, 0), santas: Math.max(set.santas + santas, 0) } : set,
  );
  return scoring(stepped.filter((set) => set.cards + set.santas));
}
