import * as files from "./files.js";
import * as game from "./game.js";
import * as names from "./names.js";
import { start } from "./page.js";
import * as pairing from "./pairing.js";
import * as past from "./past.js";
import * as rules from "./rules.js";
import * as setup from "./setup.js";
import * as wifi from "./wifi.js";

start({ game, past, rules, names, setup, wifi, files }, pairing);
