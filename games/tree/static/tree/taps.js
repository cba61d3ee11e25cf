// There is no undo, so a tap commits only to what the player could see when they made it.
import { isRefresh } from "../tables/live.js";

const SAME_SPOT_PX = 24;
const DRUMMING_MS = 1500;

const choice = document.getElementById("choice");
const layout = document.querySelector(".tree-layout");

// A tap that edits the draft is highlighted at once. The move cannot be confirmed until the server
// has answered every such tap.

let unanswered = 0;

choice.addEventListener("submit", ({ submitter }) => {
  unanswered++;
  layout.classList.add("choosing");
  submitter?.classList.add("tapped");
});

choice.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (isRefresh(detail)) return;
  layout.classList.toggle("choosing", --unanswered > 0);
  detail.requestConfig.triggeringEvent.submitter?.classList.remove("tapped");
});

// htmx would send the last tap again with a refresh.
choice.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.triggeringEvent?.submitter) delete detail.parameters.tap;
});

function mustWait({ form }) {
  if (form?.getAttribute("hx-target") !== "#tree-play") return false;
  return layout.querySelector(".confirm.htmx-request") || (form.matches(".confirm") && unanswered > 0);
}

// A double tap, or repeated taps on a slow connection, must not press a different button that has
// appeared in the same spot.

let last;

function isDrumming({ detail, clientX, clientY, timeStamp }) {
  if (!detail || !last) return false; // a key press has no detail
  const again = timeStamp - last.at < DRUMMING_MS && Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX;
  return detail > 1 || (again && (last.drumming || unanswered > 0 || layout.querySelector("form.htmx-request")));
}

layout.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a");
    const purpose = control?.form?.getAttribute("action") ?? control?.href;
    const drumming = isDrumming(event);
    const meant = drumming ? last.meant : purpose;
    last = { meant, drumming, at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (control && control.form !== choice && (purpose !== meant || mustWait(control))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
