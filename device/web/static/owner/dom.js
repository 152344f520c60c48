// Makes elements, and brings the page into line with them. Text is always put in as text, never as markup.

const PROPERTIES = ["key", "value", "checked", "onclick", "oninput", "onchange", "onsubmit"];
const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An attribute or a child that is false, empty or missing is left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (PROPERTIES.includes(name)) element[name] = value;
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** Keeps each element that has the same tag and `key`, and with it the focus, the caret and a screen reader's place. */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const kept = [...h("div", {}, children).childNodes].map((node) => {
    const at = spare.findIndex((old) => old.nodeName === node.nodeName && old.key === node.key);
    return at < 0 ? node : updated(spare.splice(at, 1)[0], node);
  });
  for (const old of spare) old.remove();
  kept.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function updated(old, node) {
  if (node instanceof Text) return old.data === node.data ? old : Object.assign(old, { data: node.data });
  const properties = PROPERTIES.map((name) => [name, node[name]]); // a select loses its value with its options
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    if (name === "open") continue; // the reader folds and unfolds
    if (!node.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== node.getAttribute(name)) old.setAttribute(name, node.getAttribute(name));
  }
  patch(old, [...node.childNodes]);
  for (const [name, value] of properties) if (old[name] !== value) old[name] = value;
  return old;
}
