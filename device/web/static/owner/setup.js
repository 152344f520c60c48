// The Setup tab. Each change is sent at once, as the value that is wanted.

import { send } from "./page.js";
import { card, choice, toggle } from "./parts.js";

export const draw = ({ groups }) => groups.map(({ title, fields }) => card(title, fields.map(drawSetting)));

function drawSetting({ name, label, value, choices }) {
  const set = (value) => send("setup/set", { name, value });
  return typeof value === "boolean" ? toggle(label, name, value, set) : choice(label, choices, value, set, { name });
}
