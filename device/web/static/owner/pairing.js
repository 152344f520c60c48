// What a phone sees while it is not paired.

import { refresh, tell, words } from "./page.js";
import { button, card, h } from "./parts.js";

const [REFUSED, NO_PAGE, WAITING] = [403, 404, 409];

export function draw({ status, error }) {
  if (status === WAITING) return card("", h("p", {}, words.compare), h("p", { id: "code" }, localStorage.code));
  if (status === REFUSED) return card("", h("p", { role: "alert" }, error));
  if (localStorage.token) localStorage.unpaired = localStorage.code ? "declined" : "forgotten";
  for (const key of ["token", "code"]) localStorage.removeItem(key);
  const why = localStorage.unpaired && h("p", { class: "error", role: "alert" }, words[localStorage.unpaired]);
  return card("", why, h("p", {}, words.how), button(words.pair, pair, { class: "main" }));
}

/** Called whenever the console has taken the token. */
export const accepted = () => localStorage.removeItem("code");

async function pair({ target }) {
  target.onclick = null; // until the next drawing, so that a double tap asks once
  const { token, code, error } = await fetch("/owner/pair", { method: "POST" })
    .then((response) => (response.status === NO_PAGE ? { error: words.how } : response.json()))
    .catch(() => ({ error: words.offline }));
  tell(error ?? "", undefined, true);
  if (token) Object.assign(localStorage, { token, code });
  refresh();
}
