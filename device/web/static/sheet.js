"use strict";

// The whole game as a score sheet: a row for each round, and a column for each seat. It is drawn only while it is open.

let sheetOf;

/** What a turn added, and the score after it. A correction has only the score. In a team it names the thrower. */
function entry([, seat, name, sign, score], { sheet, words, language }) {
  const thrower = name === sheet.seats[seat] ? [] : [html("span", { class: "name" }, name), " "];
  const added = sign === "-" ? html("span", { class: "loss" }, words.farkle) : sign ? `+${Number(sign).toLocaleString(language)}` : "=";
  return html("div", {}, ...thrower, added, " ", html("b", {}, score.toLocaleString(language)));
}

function showSheet(game) {
  sheetOf = game;
  byId("open-sheet").hidden = game.phase === "waiting";
  if (game.phase === "waiting") byId("sheet").close();
  if (!byId("sheet").open) return;
  const { seats, lines } = game.sheet;
  const rows = [...new Set(lines.map(([round]) => round))].map((round) => {
    const cell = (_name, seat) => html("td", {}, ...lines.filter((line) => line[0] === round && line[1] === seat).map((line) => entry(line, game)));
    return html("tr", {}, html("th", { scope: "row" }, String(round)), ...seats.map(cell));
  });
  const head = html("tr", {}, ...[game.words.round, ...seats].map((name) => html("th", { scope: "col", class: "name" }, name)));
  const box = byId("rounds");
  const isAtTheEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
  put(box, [html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows))]);
  if (isAtTheEnd) box.scrollTop = box.scrollHeight; // so that a TV which is left on the sheet follows the game
}

byId("open-sheet").onclick = () => {
  byId("sheet").showModal();
  showSheet(sheetOf);
};
byId("close-sheet").onclick = () => byId("sheet").close();
