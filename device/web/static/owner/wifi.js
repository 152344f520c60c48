// The Wi-Fi tab.

import { send } from "./page.js";
import { card } from "./parts.js";

export const opened = () => send("wifi/look");
export const draw = ({ network }) => card(network);
