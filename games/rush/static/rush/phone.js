// A spectator's page needs only the table. A player's has a hand and a token too.

import { playHand } from "./hand.js";
import { main } from "./table.js";

if (main.byId("hand")) playHand(main);
