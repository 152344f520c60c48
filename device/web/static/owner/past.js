// The tab of past games.

import { place, send, words } from "./page.js";
import { button, card, choice, discard, draft, h, input, note, NUMERIC, table } from "./parts.js";
import { Seating } from "./seating.js";

const paper = draft("paper");
const winner = draft("paper winner");

export function query() {
  const [, what = "", number] = place();
  return what === "paper" ? { what, seats: paper.get([]) } : { what, number };
}

export function draw(view) {
  const canPrint = view.parts?.some((part) => part.table);
  const tools = [place()[1] && h("a", { class: "button", href: `#past${view.up ?? ""}` }, `‹ ${words.back}`), canPrint && button(words.print, () => print())];
  return [tools.some(Boolean) && h("div", { key: "tools", class: "tools" }, tools), view.paper ? drawPaper(view.paper) : view.parts.map(drawPart)];
}

function drawPart({ title, text, table: rows, links = [], offers = [] }) {
  const asked = query();
  const act = ({ action, offer, then }) => send(`past/${action}`, { ...asked, offer }, () => then && location.replace(then));
  return h(
    "section",
    { class: rows ? "" : "unprinted" },
    h("h2", {}, title),
    text && h("p", {}, text),
    rows && table(rows),
    links.length > 0 && h("ul", { class: "links" }, links.map(({ label, to, notes }) => h("li", {}, h("a", { href: `#past/${to}` }, h("b", {}, label), note(...notes))))),
    offers.length > 0 && h("div", { class: "row" }, offers.map((offer) => button(offer.label, () => act(offer)))),
  );
}

function drawPaper({ saved, seats, leaders, after }) {
  const seating = new Seating("paper", seats);
  seating.followPeople();
  const rows = seating.rows.map((row) => {
    const name = seating.nameOf(row);
    const score = input(row.score ?? "", (score) => seating.change(row.key, { score }), { ...NUMERIC, class: "score", "aria-label": `${words.points}: ${name}`, placeholder: words.points });
    return seating.drawRow(row, [h("span", { class: "who" }, h("b", {}, name)), score]);
  });
  const level = seating.rows.filter((row) => leaders.includes(row.key)).map((row) => [row.key, seating.nameOf(row)]);
  const forget = () => {
    seating.discard();
    winner.clear();
  };
  const enter = () => {
    seating.addTyped();
    send("past/enter", { seats: seating.rows, winner: winner.get(""), after }, forget);
  };
  return card(
    words.who_played,
    seating.drawAdding(saved),
    h("ol", { class: "seats" }, rows),
    level.length > 1 && choice(words.who_won, [["", "…"], ...level], winner.get(""), winner.set, { name: "winner" }),
    button(words.enter, enter, { key: "enter", class: "main" }),
    seating.isBegun && discard(forget, { key: "discard", class: "quiet" }),
  );
}
