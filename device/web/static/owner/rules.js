// The Rules tab. From the first change, the draft holds every rule, so what is saved is what is on the screen.

import { ask, edited, send, words } from "./page.js";
import { button, card, choice, discard, draft, editing, field, h, input, note, NUMERIC } from "./parts.js";

const rules = draft("rules");
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const query = () => rules.get();

export function draw(view) {
  const shown = () => ({ preset: rules.get(view.saved).preset, values: { ...view.saved.values, ...rules.get()?.values } });
  const { values } = shown();
  const set = (name, value) => rules.set({ ...shown(), values: { ...shown().values, [name]: value } });

  const place = view.sets.findIndex((each) => same(each.values, values));

  async function choose({ preset, values: chosen }) {
    if (place < 0 && !(await ask(words.replace, words.yes))) return;
    if (same(chosen, view.saved.values)) rules.clear();
    else rules.set({ preset, values: chosen });
    edited();
  }

  const names = [...(place < 0 ? [[place, "…"]] : []), ...view.sets.map((each, at) => [at, each.name])];
  const presets = choice(words.presets, names, place, (at) => choose(view.sets[at]));
  const groups = view.groups.map(({ title, changed, fields }) =>
    h("details", {}, h("summary", {}, h("b", {}, title), changed && h("mark", {}, changed)), h("div", { class: "options" }, fields.map((rule) => drawRule(rule, values[rule.name], (value) => set(rule.name, value))))),
  );
  return [card(words.rules, presets, view.when && note(view.when), h("div", {}, groups)), drawResult(view, values)];
}

function drawRule({ name, label, kind, choices, differs, idle, error }, value, set) {
  const hint = [differs && h("mark", {}, differs), idle && note(idle)];
  if (kind === "Number") return field(label, name, value, set, { ...NUMERIC, hint, error });
  if (choices.length) return choice(label, choices, value, set, { name, hint, error });
  const hasPoints = kind === "Rows";
  const rows = value.map((row, at) => {
    const cell = (key) => input(row[key], (typed) => set(value.map((each) => (each === row ? { ...row, [key]: typed } : each))), { ...NUMERIC, "aria-label": words[key], placeholder: words[key] });
    const remove = editing(() => set(value.filter((each) => each !== row)));
    return h("div", { key: at, class: "line" }, cell("dice"), hasPoints && cell("points"), button("×", remove, { class: "icon", "aria-label": words.remove }));
  });
  const add = button(words.add, editing(() => set([...value, { dice: "", points: "" }])));
  return h("fieldset", { key: name }, h("legend", {}, label), rows, h("div", {}, hint), error && h("p", { class: "error" }, error), add);
}

/** It stays at the foot of the screen. */
function drawResult({ name, card: rows, error }, values) {
  const [disabled, save] = [!rules.get(), () => send("rules/save", { values }, rules.clear)];
  const list = h("dl", { tabindex: 0 }, rows?.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));
  return h(
    "section",
    { key: "result", class: "result" },
    h("details", { open: true }, h("summary", {}, h("b", {}, words.card), note(name)), error ? h("p", { class: "error" }, error) : list),
    h("div", { class: "row" }, discard(rules.clear, { disabled }), button(words.save, save, { class: "main", disabled })),
  );
}
