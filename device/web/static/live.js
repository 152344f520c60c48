"use strict";

// What both pages do: follow a feed, and show its words. Text is always put in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const SILENCE_MS = 8000; // the console sends a heartbeat every 3 s
const RETRY_MS = 1000;
const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

const lastPut = new WeakMap();

/** Leaves unchanged content alone, so that a screen reader neither repeats it nor loses its place. */
function put(parent, children) {
  const next = html("div", {}, ...children);
  if (lastPut.get(parent) === next.innerHTML) return;
  lastPut.set(parent, next.innerHTML);
  parent.textContent = "";
  parent.append(...next.childNodes);
}

/** Fills each element that names a word in data-say, or in data-label for screen readers alone. */
function say(words) {
  document.title = words.title;
  for (const element of document.querySelectorAll("[data-say]")) put(element, [words[element.dataset.say]]);
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = words[element.dataset.label];
    if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
  }
}
say(JSON.parse(document.body.dataset.words));

/**
 * The console's time. That is the browser's own, unless one of them is in a virtual machine and the messages prove
 * otherwise: each was written after we connected, and before we read it.
 */
function consoleClock() {
  const connectedMs = Date.now();
  let [leastAheadMs, mostAheadMs] = [-Infinity, Infinity];
  return {
    heard(writtenMs) {
      leastAheadMs = Math.max(leastAheadMs, writtenMs - Date.now());
      mostAheadMs = Math.max(leastAheadMs, Math.min(mostAheadMs, writtenMs - connectedMs));
    },
    nowMs: () => Date.now() + (leastAheadMs <= 0 && 0 <= mostAheadMs ? 0 : mostAheadMs),
  };
}

/**
 * Calls `show` with each value of a feed, reconnects for ever, and shows #offline while it is out of date.
 * Returns a function that sends a message now or never. `onLate` hears of one that arrived too late to count, and
 * `onLost` of each failure to reach the console.
 */
function follow(path, show, { onLate, onLost }) {
  let socket, watchdog, clock;

  function connect() {
    clock = consoleClock();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => heard(JSON.parse(data));
    watchdog = setTimeout(lost, SILENCE_MS);
  }

  function setOffline(offline) {
    byId("offline").hidden = !offline;
    document.body.classList.toggle("offline", offline);
  }

  function heard({ now_ms, value, late }) {
    clock.heard(now_ms);
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE_MS);
    setOffline(false);
    if (late) onLate();
    if (!value) return;
    document.documentElement.lang = value.language;
    say(value.words);
    show(value);
  }

  // A browser never notices by itself that a console has lost power.
  function lost() {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    setOffline(true);
    if (onLost) onLost();
    setTimeout(connect, RETRY_MS);
  }

  connect();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...message, made_ms: clock.nowMs() }));
  };
}

let lastSentences = [];

/** Puts the sentences that are new into the live region, so that a pick does not repeat the throw. Returns them. */
function announce(sentences) {
  const news = sentences.filter((sentence) => !lastSentences.includes(sentence));
  lastSentences = sentences;
  if (news.length || !sentences.length) byId("words").textContent = news.map((sentence) => sentence.replace(/([^.!?…])$/, "$1.")).join(" ");
  return news;
}
