// eslint-plugin-compat knows globals, but not methods of values. So names are also looked up in MDN's data.

import compat from "eslint-plugin-compat";
import { BROWSERS, isSupported, mdn, partsOf } from "./oldest.js";

// Each of these is used only where it exists, or does no harm where it does not.
const ALLOWED = [
  // Push: push.js asks first, and the worker gets these events only where push exists.
  "Notification", "pushManager", "showNotification", "getNotifications",
  // Reached through `?.` or `??`.
  "navigationPreload", "preloadResponse", "setAppBadge", "userActivation", "vibrate", "wakeLock", "audioSession",
  // The button is hidden unless `fullscreenEnabled` is true.
  "fullscreenEnabled", "requestFullscreen",
  // old_safari.js stands in for it.
  "showModal",
  // It is set only on what is also `aria-hidden` and takes no taps.
  "inert",
  // Without them a moving mouse does not count as use of the page, and a touch still does.
  "movementX", "movementY",
  // The site's own names and htmx's, which happen to be those of new features too.
  "delay", "isError", "when",
];

const types = [...partsOf(mdn.api), ...partsOf(mdn.javascript.builtins)];
// An element can be reached even if its interface is unknown.
const reachable = types.filter(([name, type]) => isSupported(type) || /^HTML\w+Element$/.test(name));
const members = reachable.flatMap(([, type]) => partsOf(type));

// A script's types are unknown, so a name is too new only if nothing in the oldest browser has it.
function tooNew(features) {
  const supported = features.filter(([, feature]) => isSupported(feature));
  const known = new Set([...ALLOWED, ...supported.map(([name]) => name.replace("_static", ""))]);
  return [...new Set(features.map(([name]) => name))].filter((name) => !known.has(name));
}

const newStatics = reachable.flatMap(([object, type]) =>
  partsOf(type)
    .filter(([name, member]) => name.endsWith("_static") && !isSupported(member))
    .map(([name]) => ({ object, property: name.replace("_static", "") })),
);
const newMembers = [...newStatics, ...tooNew(members).map((property) => ({ property }))];

const message = `It is not supported in ${BROWSERS}.`;
const TOO_NEW_IN_2022 = ["StaticBlock", "AwaitExpression:not(:function *)", "Literal[regex.pattern=/\\(\\?<[=!]/]"];

// The service worker is a template, with one variable.
const withoutVariables = {
  preprocess: (text) => [text.replace(/\{\{.*?\}\}/g, "null")],
  postprocess: (messages) => messages.flat(),
};

export default [
  { files: ["templates/**/*.js"], processor: withoutVariables },
  {
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { browsers: BROWSERS, polyfills: ALLOWED.flatMap((name) => [name, `navigator.${name}`, `document.${name}`]) },
    rules: {
      "compat/compat": "error",
      "no-restricted-globals": ["error", ...tooNew([...types, ...partsOf(mdn.api.Window)]).map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...newMembers.map((member) => ({ ...member, message }))],
      "no-restricted-syntax": ["error", ...TOO_NEW_IN_2022.map((selector) => ({ selector, message }))],
    },
  },
];
