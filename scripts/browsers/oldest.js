// The oldest browser that the site supports, and what MDN's data says that it has.

import { createRequire } from "node:module";

const IOS = 15.0;

export const BROWSERS = [`ios_saf ${IOS.toFixed(1)}`];
export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The named features directly under one of MDN's, as [name, feature] pairs. */
export const partsOf = (feature) => Object.entries(feature).filter(([, part]) => part.__compat);

/** Whether the oldest browser has this feature under its own name, at least in part. */
export function isSupported(feature) {
  const number = (version) => Number.parseFloat(String(version).replace("≤", ""));
  return [feature.__compat.support.safari_ios].flat().some(
    ({ version_added, version_removed, prefix, alternative_name, flags }) =>
      number(version_added) <= IOS && !(number(version_removed) <= IOS) && !prefix && !alternative_name && !flags,
  );
}
