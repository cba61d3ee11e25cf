import { flyCards } from "./flights.js";

document.addEventListener("replay-step", () => flyCards());
