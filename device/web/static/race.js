"use strict";

// The chart. Each player has a colour and a shape, which also stand beside the name, so colour is never the only key.

const COLOURS = ["#ffc94d", "#6cbcff", "#5ee08f", "#ff8a7a", "#c9a2ff", "#f4f8f5", "#ff9ad5", "#4fe0dc", "#d2e85a", "#ff9f45", "#8f9dff", "#b9a58a"];
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", // circle
  "M-3.6-3.6h7.2v7.2h-7.2z", // square
  "M0-4.4L4.6 3.8h-9.2z", // triangle
  "M0-5L4.4 0L0 5L-4.4 0z", // diamond
  "M-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3z", // cross
  "M0 4.4L4.6-3.8h-9.2z", // triangle on its point
];
const SYMBOL = { width: 5, height: 10 }; // about the room that one takes, in percent of the chart

/** The second six players have the same shapes, hollow. */
function symbol(seat) {
  const fill = seat < SHAPES.length ? COLOURS[seat] : "#17261f";
  return svg("path", { d: SHAPES[seat % SHAPES.length], fill, stroke: COLOURS[seat], "stroke-width": 1.3 });
}

function chart({ players, goal }) {
  const scores = [0, goal || 1].concat(...players.map((player) => player.race));
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const y = (score) => (100 * (high - score)) / (high - low);
  const lines = goal ? [svg("polyline", { class: "goal", points: `0,${y(goal)} 100,${y(goal)}` })] : [];
  for (const { race, seat } of [...players].reverse()) {
    const points = race.map((score, turn) => score !== null && [(100 * turn) / (race.length - 1), y(score)]).filter(Boolean);
    lines.push(svg("polyline", { points: points.join(" "), stroke: COLOURS[seat] }));
  }
  // A symbol stands at the end of its line or, if a better player's is in the way, a little further back on it.
  const taken = [];
  const isTaken = (place) => taken.some(({ left, top }) => left === place.left && Math.abs(top - place.top) < SYMBOL.height);
  const marks = players.map(({ race, seat }) => {
    const at = (left) => ({ left, top: y(scoreAt(race, left / 100)) });
    let place = at(100);
    while (isTaken(place)) place = at(place.left - SYMBOL.width);
    taken.push(place);
    return svg("svg", { x: `${place.left}%`, y: `${place.top}%`, width: "0.4em", height: "0.4em", viewBox: "0 0 5 5" }, symbol(seat));
  });
  return [svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...lines), ...marks];
}

/** The height of a line at this share of the chart's width. Before a player joined, it is the first score. */
function scoreAt(race, share) {
  const turn = Math.max(share * (race.length - 1), race.findIndex((score) => score !== null));
  const [from, to] = [race[Math.floor(turn)], race[Math.ceil(turn)]];
  return from + (to - from) * (turn % 1);
}
