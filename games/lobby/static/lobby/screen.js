// What every big screen in play offers: sound, which a browser allows only after a tap, and the full screen.

import { ignoreSilentSwitch, isBlocked, whenAllowed } from "../site/sound.js";

const offerSound = () => (document.getElementById("sound-on").hidden = !isBlocked());
ignoreSilentSwitch();
whenAllowed(offerSound);
setTimeout(offerSound, 500);

const fullScreen = document.getElementById("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  fullScreen.closest("dialog")?.close();
  document.documentElement.requestFullscreen().catch(() => {});
});
