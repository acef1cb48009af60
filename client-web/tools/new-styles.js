// Finds CSS that the oldest browsers lack. Whatever is inside `@supports` has its fallback outside.

import { parse, walk } from "css-tree";
import { data, lacking } from "./browsers.js";

/** A browser that ignores these loses only polish. */
const POLISH = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-text-size-adjust",
  "-webkit-touch-callout",
  "-webkit-user-select",
  "accent-color",
  "cursor",
  "font-variant-emoji",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "scrollbar-color",
  "scrollbar-width",
  "text-autospace",
  "text-wrap",
]);

const { properties, selectors, types, "at-rules": atRules } = data.css;
/** The data lists these units by family. */
const UNIT_FAMILIES = [
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
];

/**
 * @param {string} source
 * @returns {{ line: number, name: string, browsers: string[] }[]}
 */
export function newStyles(source) {
  const found = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    if (node.type === "Declaration" && POLISH.has(node.property)) return this.skip;
    const [name, feature] = featureOf(node, this) ?? [];
    const browsers = lacking(feature, prefixesBeside(node, this.block));
    if (browsers.length > 0) found.push({ line: node.loc.start.line, name, browsers });
  });
  return found;
}

function featureOf(node, { declaration, rule }) {
  const { name, property, unit } = node;
  switch (node.type) {
    case "Declaration":
      return [property, properties[property]];
    case "Identifier":
      return [name, properties[declaration?.property]?.[name]];
    case "Dimension": {
      const [, family = unit] = UNIT_FAMILIES.find(([pattern]) => pattern.test(unit)) ?? [];
      return [unit, types.length[family]];
    }
    case "Function":
      return [`${name}()`, types.color[name] ?? types[name] ?? types["easing-function"][name]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${name}`, selectors[name]];
    case "Atrule":
      return [`@${name}`, atRules[name]];
    case "Feature":
      return [name, atRules.media[name]];
    case "FeatureRange":
      return ["a range in a media query", atRules.media.range_syntax];
    // The parser leaves a nested rule raw unless it starts with `&`.
    case "Raw":
    case "Rule":
      return rule && !declaration && ["a nested rule", selectors.nesting];
  }
}

function prefixesBeside({ property }, block) {
  const isPrefixed = (other) => other.property === `-webkit-${property}`;
  return property && block?.children.some(isPrefixed) ? ["-webkit-"] : [];
}
