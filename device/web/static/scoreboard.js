"use strict";

// Names come from people, so everything is built from text nodes and never from markup.

const SVG = "http://www.w3.org/2000/svg";
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const COLOURS = ["#ffc94d", "#6cbcff", "#5ee08f", "#ff8a7a", "#c9a2ff", "#f4f8f5", "#ff9ad5", "#4fe0dc", "#d2e85a", "#ff9f45", "#8f9dff", "#b9a58a"];
const byId = (id) => document.getElementById(id);
const number = (points) => points.toLocaleString("en");

function filled(element, attributes, children) {
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

/** Leaves unchanged content alone, so that a screen reader neither repeats it nor loses its place. */
function put(id, children) {
  const parent = byId(id);
  const next = filled(parent.cloneNode(), {}, children);
  if (next.isEqualNode(parent)) return;
  parent.textContent = "";
  parent.append(...next.childNodes);
}

function die({ face, state }) {
  const pips = PIPS[face].map((pip) => svg("circle", { cx: 4.5 + (pip % 3) * 3.5, cy: 4.5 + Math.floor(pip / 3) * 3.5, r: 1.4 }));
  const picture = svg(
    "svg",
    { viewBox: "0 0 16 16", role: "img", "aria-label": state === "unknown" ? "not thrown" : String(face || "no score") },
    svg("rect", { x: 0.5, y: 0.5, width: 15, height: 15, rx: 3 }),
    ...pips,
  );
  return html("li", { class: state }, picture, html("span", {}, state === "picked" || state === "banked" ? state : ""));
}

function figures(game) {
  const figure = (value, label, style = "") => html("span", { class: style }, html("b", {}, value), ` ${label} `);
  if (game.phase === "waiting") return ["Press Roll on the console to start"];
  if (game.winner !== null) return [figure(number(game.players[0].score), "points")];
  if (game.farkle) return [figure("Farkle!", `${game.farkle.name} lost ${number(game.farkle.points)}`, "loss")];
  const stake = figure(number(game.turn), "at stake");
  return game.risk === null ? [stake] : [stake, figure(game.risk, `risk with ${game.to_throw} ${game.to_throw > 1 ? "dice" : "die"}`)];
}

function standing(player, game) {
  const bar = html("div", {});
  const share = Math.max(0, Math.min(100, Math.round((100 * player.score) / game.target)));
  bar.style.width = `${share}%`;
  bar.style.background = COLOURS[player.seat];
  return html(
    "li",
    player.name === game.player ? { "aria-current": "true" } : { class: player.out ? "out" : "" },
    html("span", { class: "name" }, player.name),
    html("span", { class: "note" }, player.out ? "sitting out" : player.needs === null ? "" : `needs ${number(player.needs)}`),
    html("b", {}, number(player.score)),
    html("div", { class: "bar", role: "img", "aria-label": `${share}% of the target` }, bar),
  );
}

function chart(game) {
  const scores = [0, game.target].concat(...game.players.map((player) => player.race));
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const y = (score) => (100 * (high - score)) / (high - low);
  const lines = game.players.map(({ race, seat }) => {
    const points = race.map((score, turn) => (score === null ? "" : `${(100 * turn) / (race.length - 1)},${y(score)}`));
    return svg("polyline", { points: points.join(" "), stroke: COLOURS[seat] });
  });
  return [svg("polyline", { class: "goal", points: `0,${y(game.target)} 100,${y(game.target)}` }), ...lines.reverse()];
}

function recent({ name, farkle, points }) {
  const result = farkle ? `Farkle${points ? ` −${number(points)}` : ""}` : `+${number(points)}`;
  return html("li", {}, html("span", { class: "name" }, name), " ", html("b", { class: farkle ? "loss" : "" }, result));
}

follow("/events", (game) => {
  document.body.classList.toggle("over", game.phase === "over");
  document.body.classList.toggle("final", game.phase === "final round");
  put("phase", [{ waiting: "No game yet", playing: "Now playing", "final round": "Final round", over: "The winner" }[game.phase]]);
  put("who", [game.winner || game.player || "Farkle"]);
  put("dice", game.phase === "over" ? [] : game.dice.map(die));
  put("figures", figures(game));
  put("standings-title", [`Standings: first to ${number(game.target)}`]);
  byId("players").style.setProperty("--count", game.players.length);
  put("players", game.players.map((player) => standing(player, game)));
  byId("chart").setAttribute("aria-label", "Each player's score over the game so far. The standings give the figures.");
  put("chart", chart(game));
  put("recent", game.recent.map(recent));
  put("rules-title", [`${game.rules} rules`]);
  put("card", game.card.map(([label, value]) => html("li", {}, html("span", {}, label), " ", html("b", {}, value))));
});
