// A spectator's page needs only the table. A player's has a hand and a token too.

import { byId } from "./table.js";
import { playHand } from "./hand.js";

if (byId("hand")) playHand();
