// The Game tab: who plays, the standings, and the keypad.

import { DOUBLE_TAP_MS, redraw, send, words } from "./page.js";
import { button, card, choice, discard, draft, editing, field, h, input, note, NUMERIC, refused } from "./parts.js";
import { newRow, Seating } from "./seating.js";

const seats = draft("seats");
const total = draft("total");
let openSeat = null;
let shownTurn = null;
let isSettled = true;
let settling;

export const query = () => seats.get() && { seats: seats.get() };

export function draw({ game, seating }) {
  const list = seating && new Seating("seats", seating.seats, seating.lineup);
  if (list && (!game || game.is_over || list.isBegun)) return [game?.is_over && drawResult(game), drawSeating(list, seating)];
  return [drawTurn(game), drawStandings(game), seating && button(words.reseat, editing(() => seats.set(seating.lineup)))];
}

function drawSeating(seating, view) {
  seating.followPeople();
  // A newcomer gets the dice that most of the others have, and keeps them when those change.
  const diceOf = (row) => row.options.dice ?? view.seats[row.key]?.options?.find(({ name }) => name === "dice")?.value;
  const give = (row, dice) => seating.change(row.key, { options: { ...row.options, dice } });
  for (const row of seats.get([])) if (!row.id && diceOf(row)) give(row, diceOf(row));
  const { rows } = seating;
  const people = rows.filter((row) => !row.options.level);
  const allDice = new Set(people.map(diceOf)).size === 1 ? (diceOf(people[0]) ?? "") : "";
  const teams = new Set(rows.map((row) => row.team).filter(Boolean)).size;
  const deal = (count) => seats.set(seating.rows.map((row, at) => ({ ...row, team: count && (at % count) + 1 })));
  const addComputer = () => seating.add(newRow({ options: { level: "easy" } }));
  const start = async () => {
    seating.addTyped();
    if (await send("game/start", { seats: seating.rows }, seats.clear)) scrollTo(0, 0);
  };
  return card(
    words.who_plays,
    seating.drawAdding(view.saved, button(`+ ${words.computer}`, editing(addComputer), { key: "computer" })),
    h("ol", { class: "seats" }, rows.map((row, at) => drawSeat(seating, row, at, view))),
    choice(words.all_dice, [...(allDice ? [] : [["", "…"]]), ...view.dice], allDice, (dice) => people.forEach((row) => give(row, dice))),
    choice(words.teams, view.team_counts.slice(0, Math.max(rows.length, teams, 1)), teams > 1 ? teams : 0, deal),
    button(words.start, start, { key: "start", class: "main" }),
    h("div", { key: "after", class: "line" }, note(view.rules), seating.isBegun && discard(() => seating.discard(), { class: "quiet" })),
  );
}

function drawSeat(seating, row, at, view) {
  const { notes = [], options = [], team } = view.seats[row.key] ?? {};
  const [name, isOpen] = [seating.nameOf(row), openSeat === row.key];
  const moveUp = () => {
    const { rows } = seating;
    rows.splice(at - 1, 0, ...rows.splice(at, 1));
    seats.set(rows);
  };
  const line = [
    h("button", { class: "who", "aria-expanded": String(isOpen), onclick: editing(() => (openSeat = isOpen ? null : row.key)) }, h("b", {}, name || words.computer), note(...notes)),
    button("↑", editing(moveUp), { class: "icon", disabled: !at, "aria-label": `${words.up}: ${name}` }),
  ];
  const fields = options.map((option) => drawOption(seating, row, option));
  const teams = team ? choice(words.team, view.team_names, row.team || team, (team) => seating.change(row.key, { team })) : null;
  return seating.drawRow(row, line, isOpen && h("div", { class: "options" }, fields, teams));
}

function drawOption(seating, row, { name, label, value, choices }) {
  const set = (value) => seating.change(row.key, { options: { ...row.options, [name]: value } });
  const chosen = row.options[name] ?? value;
  return choices.length ? choice(label, choices, chosen, set, { name }) : field(label, name, chosen, set, NUMERIC);
}

function drawResult(game) {
  return h("section", { key: "result" }, drawWho(game), standings(game), drawLast(game));
}

const drawWho = (game) => h("div", { class: "up" }, note(game.phase), h("h2", {}, game.who), note(...game.goal));

function drawTurn(game) {
  return h("section", { key: "turn" }, drawWho(game), game.has_keypad && drawKeypad(game.turn), drawLast(game));
}

function drawLast({ last, step }) {
  const undo = button(words.undo, () => send("game/undo", { step }), { disabled: !step });
  return h("div", { key: "last", class: "line" }, h("p", { id: "last", "aria-live": "polite" }, last), undo);
}

/** Bank and Farkle rest for a moment when the turn changes, so that a tap meant for one player never scores for the next. */
function settle(turn) {
  if (turn !== shownTurn) {
    isSettled = false;
    clearTimeout(settling);
    settling = setTimeout(() => {
      isSettled = true;
      redraw();
    }, DOUBLE_TAP_MS);
  }
  shownTurn = turn;
}

function drawKeypad(turn) {
  settle(turn);
  const typed = () => (total.get()?.turn === turn ? total.get().points : "");
  const set = (points) => total.set({ turn, points });
  const key = (label, change, more) => button(label, editing(() => set(change(typed()))), { disabled: !turn, ...more });
  const score = (action, values) => send(action, { turn, ...values }, total.clear);
  const onsubmit = (event) => {
    event.preventDefault();
    score("game/bank", { points: typed() });
  };
  const isResting = !(turn && isSettled);
  return h(
    "form",
    { key: "keypad", class: "keypad", onsubmit },
    input(typed(), set, { "aria-label": words.points, placeholder: "0", inputmode: "none", disabled: !turn, "aria-invalid": refused("points") && "true" }),
    [..."123456789", "00", "0"].map((digits) => key(digits, (points) => points + digits)),
    key("←", (points) => points.slice(0, -1), { "aria-label": words.erase }),
    button(words.farkle, () => score("game/farkle"), { class: "farkle", disabled: isResting }),
    h("button", { class: "main", disabled: isResting || !typed() }, words.bank),
  );
}

const drawStandings = (game) => card(game.title, standings(game));

function standings(game) {
  const line = ({ rank, name, note: about, score, is_up }) =>
    h("li", { class: "line", "aria-current": is_up && "true" }, h("span", { class: "rank" }, rank), h("span", { class: "who" }, h("b", {}, name), note(about)), h("b", {}, score));
  return h("ol", { class: "standings" }, game.standings.map(line));
}
