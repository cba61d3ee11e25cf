// No one tool knows every feature, so two plugins look, one by MDN's data and one by caniuse's.
// Both miss most keywords and prefixes, which are listed here from MDN's data.

import postcss from "postcss";
import { BROWSERS, isSupported, mdn, partsOf } from "./oldest.js";

// A page loses only a little polish without these. MDN's names first, then caniuse's.
const HARMLESS = [
  // Lines break less evenly.
  "properties.text-wrap", "properties.text-wrap-style",
  // The body's `break-word` applies, so only a very long word can widen its box.
  "properties.overflow-wrap.anywhere",
  // The browser's own colours, focus ring and pointer show. A rule with :focus-visible is dropped whole.
  "properties.accent-color", "selectors.selection", "css-selection", "selectors.focus-visible", "css-focus-visible",
  "properties.cursor", "css3-cursors", "css3-cursors-newer",
  // Scrolling behaves as it does by default, and a text area keeps its size.
  "properties.overscroll-behavior", "properties.overscroll-behavior-x", "properties.overscroll-behavior-y",
  "css-overscroll-behavior", "properties.overflow-anchor", "css-overflow-anchor", "properties.resize", "css-resize",
  // Print leaves out backgrounds.
  "properties.print-color-adjust", "css-color-adjust",
  // These are meant for other systems.
  "at-rules.media.forced-colors", "properties.forced-color-adjust", "selectors.-moz-progress-bar",
  // site.js and old_safari.js stand in for these.
  "at-rules.media.scripting", "css-media-scripting", "selectors.backdrop", "selectors.backdrop.dialog",
  // They work in a grid, which the tool cannot tell from a flex box. There, write `flex-start` and `flex-end`.
  ...["align-content", "align-items", "align-self", "justify-content"].flatMap((name) =>
    ["start", "end", "flex_context.start_end"].map((part) => `properties.${name}.${part}`),
  ),
];

const PROPERTIES = partsOf(mdn.css.properties).filter(([name]) => !HARMLESS.includes(`properties.${name}`));
const NEW_PROPERTIES = PROPERTIES.filter(([, property]) => !isSupported(property)).map(([name]) => name);
const NEW_KEYWORDS = Object.fromEntries(
  PROPERTIES
    .filter(([, property]) => isSupported(property))
    .map(([name, property]) => [
      name,
      partsOf(property)
        .filter(([keyword, value]) => !isSupported(value) && !HARMLESS.includes(`properties.${name}.${keyword}`))
        .map(([keyword]) => new RegExp(`(^|[\\s,])${keyword}($|[\\s,(])`)),
    ]),
);
const ALTERNATIVE_TEXT = /\/\s*("[^"]*"|attr\([^)]*\))$/;

function hasFallback(declaration) {
  const before = declaration.prev()?.prop;
  // With a variable, the browser finds the fault too late to use the declaration before.
  const checkedAtOnce = !declaration.variable && !declaration.value.includes("var(");
  return before === `-webkit-${declaration.prop}` || (checkedAtOnce && before === declaration.prop);
}

/** Parses a sheet, and leaves out what is guarded by `@supports` or follows a fallback. */
function parse(css, options) {
  const root = postcss.parse(css, options);
  root.walkAtRules("supports", (rule) => {
    if (!rule.params.startsWith("not")) rule.remove();
  });
  const safe = [];
  root.walkDecls((declaration) => {
    if (declaration.prop.startsWith("-webkit-") || hasFallback(declaration)) safe.push(declaration);
  });
  for (const declaration of safe) declaration.remove();
  return root;
}

export default {
  customSyntax: { parse, stringify: postcss.stringify },
  // The first needs tslib without saying so, which is why package.json names it.
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: BROWSERS, allow: { features: HARMLESS, partialImplementation: true } }],
    "plugin/no-unsupported-browser-features": [true, { browsers: BROWSERS, ignore: HARMLESS, ignorePartialSupport: true }],
    "property-disallowed-list": [NEW_PROPERTIES, { message: (property) => `"${property}" needs -webkit- or a newer browser than ${BROWSERS}` }],
    "declaration-property-value-disallowed-list": [
      { ...NEW_KEYWORDS, content: [...NEW_KEYWORDS.content, ALTERNATIVE_TEXT] },
      { message: (property, value) => `"${property}: ${value}" is not supported in ${BROWSERS}` },
    ],
  },
};
