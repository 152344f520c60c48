"use strict";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const nameOf = (person) => html("span", { class: "name fit line" }, person.name);

function die({ face, state, tumbling, caption, spoken }) {
  const pips = PIPS[face].map((pip) => svg("circle", { cx: 4.5 + (pip % 3) * 3.5, cy: 4.5 + Math.floor(pip / 3) * 3.5, r: 1.4 }));
  const outline = svg("rect", { x: 0.5, y: 0.5, width: 15, height: 15, rx: 3 });
  return html(
    "li",
    { class: tumbling ? "tumbling" : state },
    svg("svg", { viewBox: "0 0 16 16", role: "img", "aria-label": spoken }, outline, ...pips),
    html("span", { class: "fit line", "aria-hidden": "true" }, caption),
  );
}

function figure({ text, large }) {
  const start = large ? text.indexOf(large) : -1;
  const parts = start < 0 ? [text] : [text.slice(0, start), html("b", {}, large), text.slice(start + large.length)];
  return html("span", {}, ...parts, " ");
}

function standing(player, game) {
  const share = Math.max(0, Math.min(100, (100 * player.score) / (game.goal || Math.max(1, game.players[0].score))));
  return html(
    "li",
    player.up ? { "aria-current": "true" } : { class: player.out ? "out" : "" },
    html("span", { class: "owner" }, svg("svg", { class: "key", viewBox: "-6 -6 12 12", "aria-hidden": "true" }, symbol(player.seat)), nameOf(player)),
    " ",
    html("span", { class: "points" }, html("span", { class: "note" }, player.note), " ", html("b", {}, player.total)),
    svg("svg", { class: "bar", "aria-hidden": "true" }, svg("rect", { width: `${share}%`, height: "100%", fill: COLOURS[player.seat] })),
  );
}

function recent(turn) {
  return html("li", {}, nameOf(turn), " ", html("b", { class: turn.farkle ? "loss" : turn.correction ? "correction" : "" }, turn.outcome));
}

function ranking({ title, columns, places }) {
  const head = html("tr", {}, html("td", { colspan: 2 }), ...columns.map((column) => html("th", { scope: "col" }, column)));
  const rows = places.map(({ rank, label, cells }) =>
    html("tr", {}, html("td", {}, String(rank)), html("th", { scope: "row", class: "name" }, label), ...cells.map((cell) => html("td", {}, cell))),
  );
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
  return html("section", { "aria-label": title }, html("h2", { class: "fit line" }, title), html("div", { class: "fit ranking" }, table));
}

function review({ verdicts, words }) {
  const rows = verdicts.map(({ name, said }) => html("p", {}, html("b", { class: "name" }, name), " ", said.join(" ")));
  return html("section", { "aria-label": words.verdicts }, html("h2", { class: "fit line" }, words.verdicts), html("div", { class: "fit ranking verdicts" }, ...rows));
}

function show(game) {
  const tables = [...(game.verdicts.length ? [review(game)] : []), ...game.tables.map(ranking)];
  document.body.classList.toggle("ranked", tables.length > 0);
  document.body.classList.toggle("waiting", game.phase === "waiting");
  put(byId("tables"), tables);
  document.body.classList.toggle("over", game.phase === "over");
  document.body.classList.toggle("final", game.phase === "final round");
  document.body.classList.toggle("farkle", Boolean(game.is_loss));
  put(byId("dice"), game.phase === "over" ? [] : game.dice.map(die));
  put(byId("figures"), game.figures.map(figure));
  byId("players").style.setProperty("--count", game.players.length || 1);
  put(byId("players"), game.players.map((player) => standing(player, game)));
  put(byId("chart"), chart(game));
  put(byId("recent"), game.recent.map(recent));
  put(byId("card"), game.rule_rows.map(([label, value]) => html("li", {}, html("span", {}, label), " ", html("b", {}, value))));
  showSheet(game);
  speak(announce(game.sentences));
  fitAll();
}

function onLost() {
  byId("sheet").close(); // it would hide the warning
  speak(announce([byId("offline").textContent]));
}

follow("/events", show, { onLost });
