// Tree's board without its socket: only the player's own requests change a retry.
import "../tree/taps.js";
import "../tree/choosing.js";
import "../tree/sheets.js";
import { fitTreeIn } from "../tree/fit.js";

fitTreeIn(document.getElementById("board"));
