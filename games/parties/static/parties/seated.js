// A page that was loaded at a table listens to the party only for the round's clock.

import { openSocket } from "../rush/socket.js";
import { setClock } from "./clock.js";

openSocket(document.querySelector("[data-party-socket]").dataset.partySocket, setClock, () => {});
