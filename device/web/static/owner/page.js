// Follows the console, sends it requests, and draws the tab that the address names.
// A tab's module exports draw(view). It may export query(), which is sent with each poll, and opened().

import { h, patch } from "./dom.js";

const POLL_MS = 1000;
const SILENCE_MS = 8000;
const ANSWER_MS = 70_000; // longer than the console waits for the table
const NEWS_MS = 4000;
const REFUSAL_MS = 9000;
export const DOUBLE_TAP_MS = 700;
const UNDER_SETUP = ["setup", "wifi", "files"];
const UNPAIRED = [401, 403, 404, 409];

export const words = JSON.parse(document.body.dataset.words);
/** The last refusal, until something is typed or sent. */
export let refusal = null;

const [main, nav, dialog, warning, news] = ["main", "nav", "dialog", "#warning", "#news"].map((selector) => document.querySelector(selector));
const underWay = new Set();
let tabs, pairing, newsTimer;
let state = null;
let unpaired = null;
let trouble = "";
let [polls, latestAnswered] = [0, 0];

/** The parts of the address, as in ["past", "evening", "3"]. */
export const place = () => location.hash.slice(1).split("/");
const tabName = () => (Object.keys(tabs).includes(place()[0]) ? place()[0] : "game");

export function request(path, options) {
  return fetch(`/owner/${path}`, { ...options, headers: { Authorization: `Bearer ${localStorage.token}` } });
}

export function tell(text, forMs = NEWS_MS, isRefusal = false) {
  clearTimeout(newsTimer);
  news.textContent = text;
  news.className = isRefusal ? "refusal" : "";
  if (text && forMs) newsTimer = setTimeout(tell, forMs, "");
}

/** Gives the console's answer, or else shows why there is none and gives null. `read` is for one that is not JSON. */
export async function attempt(path, options, read = (response) => response.json()) {
  refusal = null;
  try {
    const response = await request(path, options);
    if (response.ok) return await read(response);
    refusal = await response.json();
  } catch {
    refusal = { error: words.offline, fields: [] };
  }
  tell(refusal.error, REFUSAL_MS, true);
  redraw();
  return null;
}

export const post = (path, values) => attempt(path, { method: "POST", body: JSON.stringify(values), signal: AbortSignal.timeout?.(ANSWER_MS) });

/** Does an action, after any question that the console has about it. Gives the answer, or null if nothing was done. */
export async function send(action, values = {}, onDone = () => {}) {
  const same = JSON.stringify([action, values]);
  if (underWay.has(same)) return null;
  underWay.add(same);
  tell("");
  let answer = await post(`do/${action}`, values);
  if (answer?.question) answer = (await ask(answer.question, answer.answer)) ? await post(`do/${action}`, { ...values, is_sure: true }) : null;
  if (answer) {
    tell(answer.news);
    onDone();
  }
  await refresh();
  underWay.delete(same);
  return answer;
}

/** The question is a sentence, or several. The second half of a double tap cannot answer it. */
export async function ask(question, answer) {
  const [heading, ...details] = [question].flat();
  const yes = h("button", { class: "main", disabled: true, onclick: () => dialog.close("yes") }, answer);
  const no = h("button", { disabled: true, onclick: () => dialog.close() }, words.cancel);
  dialog.replaceChildren(h("h2", { id: "question" }, heading), ...details.map((detail) => h("p", {}, detail)), h("div", { class: "row" }, no, yes));
  dialog.returnValue = "";
  dialog.showModal();
  setTimeout(() => (yes.disabled = no.disabled = false), DOUBLE_TAP_MS);
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  dialog.replaceChildren();
  return dialog.returnValue === "yes";
}

/** For when a draft has changed. */
export function edited() {
  if (refusal) tell("");
  refusal = null;
  redraw();
  if (tabs[tabName()].query) refresh();
}

export function redraw() {
  const name = tabName();
  const isUnderSetup = UNDER_SETUP.includes(name);
  const link = (to, isCurrent) => h("a", { key: to, href: `#${to}`, "aria-current": isCurrent && "page" }, state.tabs[to]);
  document.title = words.title;
  patch(document.querySelector("h1"), words.title);
  patch(warning, trouble || (!unpaired && state?.warning));
  if (unpaired || !state) {
    patch(nav, []);
    return patch(main, unpaired && pairing.draw(unpaired));
  }
  const inBar = Object.keys(tabs).filter((to) => !UNDER_SETUP.slice(1).includes(to));
  patch(nav, inBar.map((to) => link(to, to === (isUnderSetup ? "setup" : name))));
  patch(main, [
    isUnderSetup && h("div", { key: "segments", class: "segments" }, UNDER_SETUP.map((to) => link(to, to === name))),
    state.hash === location.hash && h("div", { key: state.hash, class: "tab" }, tabs[name].draw(state.view)),
  ]);
}

export async function refresh() {
  const [number, hash, name] = [++polls, location.hash, tabName()];
  const draft = tabs[name].query?.();
  let [status, answer] = [401, {}];
  try {
    if (localStorage.token) {
      const query = draft ? `?draft=${encodeURIComponent(JSON.stringify(draft))}` : "";
      const response = await request(`state/${name}${query}`, { signal: AbortSignal.timeout?.(SILENCE_MS) });
      [status, answer] = [response.status, response.status === 404 ? {} : await response.json()];
    }
  } catch {
    [status, answer] = [0, { error: words.offline }];
  }
  if (number < latestAnswered) return;
  latestAnswered = number;
  if (status === 200) {
    document.documentElement.lang = answer.language;
    Object.assign(words, answer.words);
    pairing.accepted();
    [state, unpaired, trouble] = [{ ...answer, hash }, null, ""];
  } else if (UNPAIRED.includes(status)) {
    [unpaired, trouble] = [{ status, error: answer.error }, ""];
  } else {
    trouble = answer.error;
  }
  redraw();
}

async function poll() {
  try {
    if (!document.hidden) await refresh();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

function open() {
  refusal = null;
  dialog.close(); // the phone's Back leaves a question behind
  scrollTo(0, 0);
  if (localStorage.token) tabs[tabName()].opened?.();
}

export function start(tabModules, pairingModule) {
  [tabs, pairing] = [tabModules, pairingModule];
  addEventListener("hashchange", () => {
    open();
    redraw();
    refresh();
  });
  open();
  poll();
}
