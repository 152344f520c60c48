// What the tabs are made of.

import { h } from "./dom.js";
import { ask, edited, refusal, words } from "./page.js";

export { h };
export const NUMERIC = { inputmode: "numeric" };

/** What has been typed and not yet sent. It is kept on the phone, so it outlasts a reload and a change of tab. */
export function draft(key) {
  const name = `draft ${key}`;
  return {
    get: (otherwise) => JSON.parse(localStorage.getItem(name)) ?? otherwise,
    set: (value) => localStorage.setItem(name, JSON.stringify(value)),
    clear: () => localStorage.removeItem(name),
  };
}

/** A handler that changes a draft. */
export const editing = (change) => (event) => {
  change(event);
  edited();
};

export const refused = (name) => (refusal?.fields.includes(name) ? refusal.error : "");
export const card = (title, ...children) => h("section", { key: title }, title && h("h2", {}, title), children);
export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
export const note = (...texts) => h("small", {}, texts.filter(Boolean).join(" · "));

/** A button that asks before it drops a draft. */
export function discard(drop, attributes) {
  const onclick = async () => (await ask(words.ask_to_discard, words.discard)) && editing(drop)();
  return button(words.discard, onclick, attributes);
}

/** Enter in one of its fields, or its submit button, calls `submit`. */
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "row", onsubmit }, children);
}

export function input(value, onchange, attributes = {}) {
  const oninput = editing((event) => onchange(event.target.value));
  return h("input", { autocomplete: "off", autocorrect: "off", spellcheck: "false", maxlength: 100, ...attributes, value, oninput });
}

function labelled(label, name, control, { error, hint }) {
  const [id, fault] = [`field-${name}`.replaceAll(" ", "-"), refused(name) || error];
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-notes`);
  if (fault) control.setAttribute("aria-invalid", "true");
  const notes = h("div", { id: `${id}-notes` }, hint, fault && h("p", { class: "error" }, fault));
  return h("div", { key: id, class: "field" }, h("label", { for: id }, label), control, notes);
}

/** Besides attributes, `more` may have an `error` and a `hint` to go under it. A refusal that names it goes there too. */
export function field(label, name, value, onchange, { error, hint, ...attributes } = {}) {
  return labelled(label, name, input(value, onchange, attributes), { error, hint });
}

/** `options` are pairs of a value and its word. */
export function choice(label, options, value, onchange, { name = label, ...notes } = {}) {
  const select = h(
    "select",
    { value: JSON.stringify(value), onchange: editing((event) => onchange(JSON.parse(event.target.value))) },
    options.map(([option, word]) => h("option", { value: JSON.stringify(option) }, word)),
  );
  return labelled(label, name, select, notes);
}

export function toggle(label, name, checked, onchange) {
  return labelled(label, name, h("input", { type: "checkbox", role: "switch", checked, onchange: (event) => onchange(event.target.checked) }), {});
}

/** The first row heads the columns, and a row of one cell heads those that follow it. */
export function table([head, ...rows]) {
  const line = ([first, ...rest]) =>
    rest.length
      ? h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell)))
      : h("tr", { class: "heading" }, h("td", { colspan: head.length }, first));
  return h("table", {}, h("thead", {}, h("tr", {}, head.map((cell) => h("th", { scope: "col" }, cell)))), h("tbody", {}, rows.map(line)));
}
