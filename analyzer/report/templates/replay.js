// Draws the table as each event left it. Users' text only ever goes into textContent.
const byId = (id) => document.getElementById(id);
const slider = byId("step"), last = game.steps.length - 1;

function element(className, text = "") {
  return Object.assign(document.createElement("div"), { className, textContent: text });
}

function items(values, shown, claimed) {
  const face = (value) => element(claimed && value !== claimed ? "item false" : "item", value);
  return values.map((value) => (shown && value !== game.unknown ? face(value) : element("item down")));
}

// Cards too many to lay side by side. Face up there is one of each rank, with its count. Face down
// they overlap, and grow no wider than MOST_FANNED of them.
const MOST_FANNED = 26;
function gathered(values, shown) {
  if (!shown) {
    const fan = element("fan");
    fan.append(...items(values.slice(0, MOST_FANNED), false));
    return values.length ? [fan] : [];
  }
  const unknown = gathered(values.filter((one) => one === game.unknown), false);
  return game.values.flatMap((value) => {
    const count = values.filter((one) => one === value).length, stack = element("item stack");
    stack.append(element("rank", value), element("count", count > 1 ? `×${count}` : ""));
    return count ? [stack] : [];
  }).concat(unknown);
}

// The table after event `number`. What lies in the middle, and who has passed or gone out,
// follow from the events so far.
function tableAt(number) {
  const table = { play: null, pile: [], notes: {}, places: {}, bust: new Set() };
  for (const step of game.steps.slice(0, number + 1)) {
    const returned = table.play?.caught && !game.pile;
    if (returned || ["pick_up", "discard"].includes(step.kind)) table.play = null;
    if (["pick_up", "discard"].includes(step.kind)) [table.pile, table.notes] = [[], {}];
    if (step.kind === "lead") table.notes = {};
    if (step.kind === "lead" || step.kind === "play") {
      table.play = { ...step };
      if (game.pile) table.pile.push(...step.items);
      delete table.notes[step.seat];
    }
    if (step.kind === "pass") table.notes[step.seat] = "passed";
    if (step.kind === "challenge" && table.play) {
      table.play.caught = step.caught;
      table.play.shown = step.call === "force" ? null : step.shown;
    }
    if (step.kind === "stand" && table.play) table.play.amount = 0;
    if (step.kind === "out" && step.place) table.places[step.seat] = game.places[step.seat];
    if (step.kind === "out" && !step.place) table.bust.add(step.seat);
    // The last player never goes out, and is placed by the end of the game.
    if (step.kind === "end") table.places = game.places;
  }
  return table;
}

function drawSeat(seat, step, table, open) {
  const box = element("seat"), hand = element("items"), note = element("note");
  box.classList.toggle("moves", seat === step.seat);
  const place = table.places[seat], wins = step.kind === "end" && seat === step.seat;
  box.classList.toggle("bust", table.bust.has(seat));
  box.classList.toggle("placed", Boolean(place));
  box.classList.toggle("won", wins || (Boolean(place) && seat === game.winner));
  const held = step.hands[seat];
  hand.append(...(game.large ? gathered : items)(held, open));
  // At a full table, a seat with many ranks to show takes room from its neighbours.
  box.classList.toggle("wide", game.large && open && game.names.length > 4 && new Set(held).size > 6);
  const chips = step.chips?.[seat].toLocaleString("en");
  const size = game.large && held.length && `${held.length} ${held.length > 1 ? game.items : game.item}`;
  const state = wins ? "wins" : table.bust.has(seat) ? "out" : table.notes[seat];
  note.textContent = [chips, size, place ? `${place} place` : state].filter(Boolean).join(" · ");
  note.classList.toggle("chips", Boolean(step.chips));
  box.append(element("name", game.names[seat]), note, hand);
  return box;
}

function drawMiddle(step, { play, pile }, open) {
  const turned = play?.shown ?? [], rest = [...(play?.items ?? [])];
  for (const value of turned) rest.splice(rest.indexOf(value), 1);
  const laid = [...items(turned, true, play?.value), ...items(rest, open, play?.value)];
  byId("laid").replaceChildren(...laid);
  const stake = play?.amount && !play.caught ? ` for ${play.amount.toLocaleString("en")}` : "";
  byId("claim").textContent = play ? `${game.names[play.seat]}: ${play.count} × ${play.value}${stake}` : "";
  const amounts = [
    game.stakes && `Safe: ${step.safe.toLocaleString("en")}`,
    game.pile && `Pile: ${pile.length}`,
  ];
  byId("pile").replaceChildren(...(game.large ? gathered(pile, open) : []));
  byId("due").textContent = step.due ? `Due next: ${step.due}` : "";
  byId("safe").textContent = amounts.filter(Boolean).join(" · ");
  byId("safe").classList.toggle("chips", game.stakes);
}

function show(number) {
  const at = Math.min(Math.max(number, 0), last), step = game.steps[at];
  const table = tableAt(at), open = byId("show").checked;
  const seats = game.names.map((_, seat) => drawSeat(seat, step, table, open));
  const far = Math.ceil(seats.length / 2);
  byId("far").replaceChildren(...seats.slice(0, far));
  byId("near").replaceChildren(...seats.slice(far));
  drawMiddle(step, table, open);
  const turn = step.turn ? `Turn ${step.turn}. ` : "";
  byId("told").textContent = `${turn}${step.told}${open ? step.secret : ""}.`;
  slider.value = at;
  byId("first").disabled = byId("back").disabled = at === 0;
  byId("last").disabled = byId("next").disabled = at === last;
  byId("ending")?.toggleAttribute("hidden", at < last || game.cut);
  byId("viewer").dispatchEvent(new Event("shown"));
}

// The address holds the step and whether hands are shown, as in #12-hands, so that a reload, Back
// and a shared link all come to the same table.
function showAddress() {
  const [, number = 0, hands] = location.hash.match(/^#(\d+)(-hands)?$/) ?? [];
  byId("show").checked = Boolean(hands);
  show(Number(number));
}

let pending;
function go(number) {
  show(number);
  // Browsers limit how often an address may change, and a key that is held down would pass that.
  clearTimeout(pending);
  const address = new URL(location.href);
  address.hash = slider.value + (byId("show").checked ? "-hands" : "");
  pending = setTimeout(() => history.replaceState(null, "", address), 100);
}

const moves = {
  first: () => 0,
  back: () => slider.valueAsNumber - 1,
  next: () => slider.valueAsNumber + 1,
  last: () => last,
};
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
slider.oninput = byId("show").onchange = () => go(slider.valueAsNumber);
document.addEventListener("keydown", (event) => {
  // With Alt, the arrows are the browser's own Back and Forward.
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(keys[event.key]());
});

slider.max = last;
byId("viewer").classList.toggle("dice", game.items === "dice");
byId("viewer").classList.toggle("large", game.large);
byId("viewer").hidden = false;
byId("list")?.removeAttribute("open");
addEventListener("hashchange", showAddress);
showAddress();
