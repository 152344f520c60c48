// The Names tab: renaming, merging and forgetting.

import { send, words } from "./page.js";
import { button, card, choice, draft, field, form, h, note } from "./parts.js";

let lastAsked = null;

export function draw({ people, look_alikes }) {
  const merges = look_alikes.map(({ who, into, label }) => button(label, () => send("names/merge", { who, into })));
  return card(words.saved, merges, people.length ? h("div", {}, people.map((person) => drawPerson(person, people))) : h("p", {}, words.nobody));
}

function drawPerson({ who, name, games }, people) {
  const [typed, into] = [draft(`rename ${name}`), draft(`merge ${who}`)];
  const act = (action, values, onDone) => {
    lastAsked = who;
    send(`names/${action}`, { who, ...values }, onDone);
  };
  const own = (key) => (lastAsked === who ? key : `${key}-${who}`); // a refusal goes only beside the person whom it is about
  const others = [["", "…"], ...people.filter((other) => other.who !== who).map((other) => [other.who, other.name])];
  return h(
    "details",
    { key: who, open: Boolean(typed.get()) },
    h("summary", {}, h("b", {}, name), note(games)),
    h(
      "div",
      { class: "options stacked" },
      form(() => act("rename", { name: typed.get(name) }, typed.clear), field(words.new_name, own("name"), typed.get(name), typed.set, { autocapitalize: "words" }), h("button", {}, words.rename)),
      others.length > 1 && form(() => act("merge", { into: into.get("") }, into.clear), choice(words.same_as, others, into.get(""), into.set, { name: own("into") }), h("button", {}, words.merge)),
      h("div", { class: "row" }, button(words.forget, () => act("forget")), button(words.delete, () => act("delete"), { class: "danger" })),
    ),
  );
}
