// The Files tab: downloads, and restoring a backup.

import { ask, attempt, post, redraw, refresh, tell, words } from "./page.js";
import { card, h, note } from "./parts.js";

const LINK_LASTS_MS = 60_000;
/** By the name of a download. It stays until the next. */
const missing = {};
let isBusy = false;

export function draw({ downloads, hindrance }) {
  const line = ([name, label, about]) =>
    h("li", {}, h("button", { disabled: isBusy, onclick: () => busy(download, name) }, h("b", {}, label), note(about)), missing[name] && h("p", { class: "error", role: "alert" }, missing[name]));
  const onchange = ({ target }) => target.files.length && busy(restore, target.files[0]);
  const chooser = h("label", { class: "button" }, words.choose, h("input", { type: "file", disabled: isBusy, onchange }));
  return [card(words.downloads, h("ul", { class: "links" }, downloads.map(line))), card(words.restore, hindrance ? h("p", {}, hindrance) : chooser)];
}

async function busy(job, what) {
  isBusy = true;
  tell(words.working, 0);
  redraw();
  await job(what);
  isBusy = false;
  await refresh();
}

function download(name) {
  return attempt(`download/${name}`, {}, async (response) => {
    const href = URL.createObjectURL(await response.blob());
    missing[name] = JSON.parse(response.headers.get("Farkle-Missing") ?? "[]").join(" ");
    const saveAs = missing[name] ? name.replace(".", ".partial.") : name;
    h("a", { href, download: saveAs }).click();
    setTimeout(URL.revokeObjectURL, LINK_LASTS_MS, href);
    tell(saveAs);
  });
}

async function restore(file) {
  const checked = await attempt("upload", { method: "POST", body: file });
  if (!checked) return;
  tell("");
  const answer = (await ask(checked.question, checked.answer)) && (await post("restore", { upload: checked.upload }));
  if (answer) tell(answer.news);
}
