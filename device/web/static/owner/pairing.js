// What a phone sees until it is paired.

import { attempt, refresh, words } from "./page.js";
import { button, card, h } from "./parts.js";

export function draw({ status }) {
  if (status === 409) return card("", h("p", {}, words.compare), h("p", { id: "code" }, localStorage.code));
  localStorage.removeItem("token");
  return card("", h("p", {}, words.how), button(words.pair, pair, { class: "main" }));
}

async function pair() {
  const answer = await attempt("pair", { method: "POST" });
  if (!answer) return;
  Object.assign(localStorage, { token: answer.token, code: answer.code });
  refresh();
}
