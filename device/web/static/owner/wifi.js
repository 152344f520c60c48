// The Wi-Fi tab.

import { ask, post, refresh, send, words } from "./page.js";
import { button, card, draft, editing, field, h, note, toggle } from "./parts.js";

const typedName = draft("network");
let password = ""; // never stored on the phone
let isShown = false;
let latest;

export const opened = () => send("wifi/look");

export function draw(view) {
  latest = view;
  const { hindrance, steps, network, failure, is_own, can_join, saved } = view;
  const lines = (texts) => texts.map((text) => h("p", {}, text));
  if (hindrance) return card(hindrance[0], lines([hindrance[1], ...steps]));
  if (!can_join) [password, isShown] = ["", false];
  if (saved.some(({ name, is_in_use }) => is_in_use && name === typedName.get())) typedName.clear();
  const switchTo = (is_on) => () => send("wifi/own", { is_on });
  const wayToOwn = is_own ? lines([words.go_to_own]) : button(words.start_own, switchTo(true), { class: "main" });
  return [
    card(words.in_use, h("b", {}, network), is_own && button(words.stop_own, switchTo(false))),
    failure && card(words.not_joined, h("b", {}, failure.label), h("p", { class: "error", role: "alert" }, failure.why)),
    card(words.join_title, can_join ? drawJoining(view) : [lines([words.only_over_own]), wayToOwn]),
    saved.length > 0 && card(words.saved, h("ul", { class: "networks" }, saved.map(drawSaved))),
  ];
}

function drawJoining({ nearby, saved, is_scanning }) {
  const name = typedName.get("");
  const chosen = nearby.find((each) => each.name === name);
  const isLocked = chosen?.lock !== "open";
  const exact = { autocapitalize: "none" };
  const hint = saved.some((each) => each.name === name) && note(words.kept_password);
  const onsubmit = (event) => {
    event.preventDefault();
    join({ name, password: isLocked ? password : "" });
  };
  return [
    h("ul", { class: "links" }, nearby.map((each) => drawNeighbour(each, each === chosen))),
    note(words.list_age),
    button(is_scanning ? words.looking : words.look, () => send("wifi/scan")),
    h(
      "form",
      { class: "options", onsubmit },
      h(
        "div",
        { class: "options stacked" },
        field(words.name, "name", name, typedName.set, { ...exact, hint: chosen?.advice && note(chosen.advice) }),
        isLocked && field(words.password, "password", password, (typed) => (password = typed), { ...exact, hint, type: isShown ? "text" : "password" }),
      ),
      isLocked && toggle(words.show, "show", isShown, editing((isOn) => (isShown = isOn))),
      h("button", { class: "main" }, words.join),
    ),
  ];
}

function drawNeighbour({ name, label, note: lock }, isChosen) {
  const choose = (event) => {
    editing(() => typedName.set(name))(event);
    (document.querySelector("#field-password") ?? document.querySelector("form button")).focus();
  };
  return h("li", { key: name }, button([h("b", {}, label), lock && note(lock)], choose, { "aria-current": isChosen && "true" }));
}

function drawSaved({ name, label, is_in_use }) {
  const forget = button(words.forget, () => send("wifi/forget", { name }), { "aria-label": `${words.forget}: ${label}` });
  return h("li", { key: name, class: "line" }, h("b", {}, label), is_in_use ? note(words.using) : forget);
}

/** A phone can change networks while the form is open, so the password goes only after a fresh word from the console. */
async function isStillOverOwnWifi() {
  const before = latest;
  await refresh();
  return latest !== before && latest.can_join;
}

async function join(values) {
  const asked = (await isStillOverOwnWifi()) && (await post("do/wifi/join", values));
  if (asked && (await ask(asked.question, asked.answer)) && (await isStillOverOwnWifi())) send("wifi/join", { ...values, is_sure: true });
}
