// A list of players that is being put together, for a game to come or for one that was scored on paper.

import { edited, words } from "./page.js";
import { button, draft, editing, form, h, input, refused } from "./parts.js";

const MOST_OFFERED = 24;
const BETWEEN_REMOVALS_MS = 400; // the next row slides under the finger, and a double tap must not remove that too
let removedMs = -Infinity;

export const newRow = (more) => ({ key: `row${Math.random().toString(36).slice(2)}`, name: "", options: {}, ...more });

export class Seating {
  /** `shown` is what the console makes of each row. `first` are the rows until something is changed. */
  constructor(name, shown, first = []) {
    [this.draft, this.typed] = [draft(name), draft(`${name} name`)];
    [this.shown, this.first] = [shown, first];
  }

  get rows() {
    return this.draft.get(structuredClone(this.first));
  }

  get isBegun() {
    return Boolean(this.draft.get() || this.typed.get());
  }

  discard() {
    this.draft.clear();
    this.typed.clear();
  }

  change(key, values) {
    this.draft.set(this.rows.map((row) => (row.key === key ? { ...row, ...values } : row)));
  }

  /** A row takes the id of the saved person whom it names, and from then on follows that person's name. */
  followPeople() {
    for (const { key } of this.draft.get([])) {
      if (this.shown[key]?.id) this.change(key, { id: this.shown[key].id, name: this.shown[key].name });
    }
  }

  /** Seats that only have numbers make way for the first name. */
  add(row) {
    const isPerson = (each) => !each.is_unnamed && !each.options.level;
    const isFirstName = isPerson(row) && !this.rows.some(isPerson);
    this.draft.set([...this.rows.filter((each) => !(isFirstName && each.is_unnamed)), row]);
  }

  /** A name that is still in the box counts too. */
  addTyped() {
    const name = this.typed.get("").trim();
    this.typed.clear();
    if (name) this.add(newRow({ name }));
    edited();
  }

  remove(key) {
    this.draft.set(this.rows.filter((row) => row.key !== key));
  }

  nameOf(row) {
    return this.shown[row.key]?.name ?? row.name;
  }

  /** A box for a new name, and the saved names to tap. Typing narrows them down. */
  drawAdding(saved, ...more) {
    const typed = this.typed.get("");
    const box = input(typed, this.typed.set, { "aria-label": words.name, placeholder: words.name, autocapitalize: "words", enterkeyhint: "enter" });
    const offered = saved.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
    const chips = offered.slice(0, MOST_OFFERED).map((person) => {
      const seated = this.rows.find((row) => row.id === person.id);
      const tap = () => {
        this.typed.clear();
        return seated ? this.remove(seated.key) : this.add(newRow(person));
      };
      return button(person.name, editing(tap), { key: person.id, "aria-pressed": String(Boolean(seated)) });
    });
    return [form(() => this.addTyped(), box, h("button", {}, words.add)), h("div", { key: "chips", class: "chips" }, chips, offered.length > MOST_OFFERED && "…", more)];
  }

  /** One line, with anything that is wrong under it. */
  drawRow(row, line, below) {
    const remove = ({ timeStamp }) => {
      if (timeStamp - removedMs < BETWEEN_REMOVALS_MS) return;
      removedMs = timeStamp;
      this.remove(row.key);
    };
    const cross = button("×", editing(remove), { class: "icon", "aria-label": `${words.remove}: ${this.nameOf(row)}` });
    const fault = this.shown[row.key]?.error || refused(row.key);
    return h("li", { key: row.key }, h("div", { class: "line" }, line, cross), fault && h("p", { class: "error" }, fault), below);
  }
}
