// Asking a page to refresh itself, and telling a refresh from a player's own request.
export const LISTENER = "[hx-trigger*=table-changed]";

export function refresh() {
  document.body.dispatchEvent(new CustomEvent("table-changed"));
}

export function isRefresh({ requestConfig }) {
  return requestConfig?.elt.matches(LISTENER) && requestConfig.triggeringEvent?.type !== "submit";
}
