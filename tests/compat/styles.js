// Finds what the oldest browsers lack in a style sheet.
//
// A newer feature may stand inside an `@supports` that tests for it, or in a declaration that follows an older one of
// the same property.

import * as css from "css-tree";

import { data, lack } from "./support.js";

/** A page that ignores these is only plainer. */
const OPTIONAL = new Set([
  "accent-color",
  "break-after",
  "break-before",
  "contain",
  "contain-intrinsic-block-size",
  "contain-intrinsic-height",
  "contain-intrinsic-size",
  "content-visibility",
  "cursor",
  "font-family",
  "forced-color-adjust",
  "forced-colors",
  "mask-image",
  "overflow-anchor",
  "overscroll-behavior",
  "resize",
  "scrollbar-gutter",
  "scrollbar-width",
  "text-wrap",
  "-webkit-print-color-adjust",
  "-webkit-text-size-adjust",
  "@page",
]);
/** So is one that ignores a rule for these. But it ignores the whole rule, so each of its selectors must have one. */
const OPTIONAL_SELECTORS = new Set(["backdrop", "focus-visible", "highlight", "marker", "selection"]);

/** The entries under `tree` by their names, of which the outermost wins. */
function byName(tree) {
  const found = new Map();
  for (const queue = [tree]; queue.length; ) {
    for (const [name, entry] of Object.entries(queue.shift())) {
      if (name === "__compat") continue;
      if (!found.has(name)) found.set(name, entry);
      queue.push(entry);
    }
  }
  return found;
}

const TYPES = byName(data.css.types);

function unitFeature(unit) {
  const size = { d: "dynamic", l: "large", s: "small" }[/^([dls])v([whib]|min|max)$/.exec(unit)?.[1]];
  if (size) return data.css.types.length[`viewport_percentage_units_${size}`];
  return data.css.types.length[unit.startsWith("cq") ? "container_query_length_units" : unit];
}

/** The name of the feature that `node` uses, its entry in the data, and its prefix. `within` is css-tree's context. */
function featureOf(node, within) {
  const { properties, selectors, "at-rules": rules } = data.css;
  const property = within.declaration && css.property(within.declaration.property);
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, rules[node.name]];
    case "Feature":
      return [node.name, rules.media[node.name]];
    case "FeatureRange":
      return ["a range in a query", within.atrule?.name === "media" ? rules.media.range_syntax : undefined];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [node.name, selectors[node.name]];
    case "Nth":
      return ["`of` in a selector", node.selector ? selectors["nth-child"].of_syntax : undefined];
    case "NestingSelector":
      return ["nesting", selectors.nesting];
    case "Rule":
      return ["nesting", within.rule ? selectors.nesting : undefined];
    case "Declaration": {
      const { basename, vendor } = css.property(node.property);
      return [node.property, within.atrule?.name === "font-face" ? undefined : properties[basename], vendor || undefined];
    }
    case "Identifier":
      return [node.name, property && (properties[property.basename]?.[node.name] ?? data.css.types.global_keywords[node.name])];
    case "Function":
      return [`${node.name}()`, TYPES.get(node.name)];
    case "Dimension":
      return [node.unit, unitFeature(node.unit)];
    default:
      return [];
  }
}

/** Each use under `root` of something that the oldest browsers lack. */
function newerUses(root) {
  const [uses, conditions] = [[], []];
  css.walk(root, {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports") conditions.push(node.prelude);
      const [name, feature, prefix] = featureOf(node, this);
      const reason = lack(feature, prefix);
      const declaration = node.type === "Declaration" ? node : this.declaration;
      if (reason) uses.push({ name, reason, node, declaration, rule: this.rule, conditions: [...conditions] });
    },
    leave: (node) => void (node.type === "Atrule" && node.name === "supports" && conditions.pop()),
  });
  return uses;
}

/** The faults of a style sheet, each with its `line` and `message`. */
export function checkStyles(text) {
  const sheet = css.parse(text, { positions: true, parseCustomProperty: true });
  const faults = [];
  css.walk(sheet, function ({ type, loc }) {
    if (type === "Raw" && !this.function) faults.push({ line: loc.start.line, message: "the linter cannot read this" });
  });
  const uses = newerUses(sheet);
  const isIn = (inner, outer) => css.find(outer, (node) => node === inner);

  const isTested = ({ name, node, conditions }) =>
    conditions.some((condition) => {
      const isNegated = condition.children.first.children?.first?.name === "not";
      return isIn(node, condition) || (!isNegated && uses.some((use) => use.name === name && isIn(use.node, condition)));
    });
  const isOptional = ({ name, declaration, rule }) =>
    OPTIONAL.has(declaration?.property ?? name) ||
    (OPTIONAL_SELECTORS.has(name) &&
      !declaration &&
      rule.prelude.children.toArray().every((selector) => css.find(selector, (node) => node.name === name)));
  // A browser accepts any value that is, or holds, a variable, and so forgets the declaration before it.
  const hasFallback = ({ declaration, rule }) => {
    if (!declaration || !rule || declaration.property.startsWith("--")) return false;
    if (css.find(declaration, (node) => node.type === "Function" && node.name === "var")) return false;
    const first = rule.block.children.toArray().find(({ property }) => property === declaration.property);
    return !uses.some((use) => use.declaration === first);
  };

  for (const use of uses.filter((use) => !isTested(use) && !isOptional(use) && !hasFallback(use))) {
    faults.push({ line: use.node.loc.start.line, message: `${use.name} ${use.reason}` });
  }
  return faults;
}
