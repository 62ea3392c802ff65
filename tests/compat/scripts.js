// Finds the interfaces, methods and patterns in scripts that the oldest browsers lack. TypeScript says what each name
// is a member of. ESLint holds the syntax, in eslint.config.js.
//
// A newer feature may be used in a statement under a comment that starts with "Old browsers:" and says what they do.

import ts from "typescript";

import { data, lack } from "./support.js";

const { builtins } = data.javascript;
/** scripts/dialog.js and search/decompress.js supply these where a browser lacks them. */
const { HTMLDialogElement: dialog, DecompressionStream: decompression } = data.api;
const SUPPLIED = new Set([dialog, dialog.open, dialog.showModal, dialog.close, decompression]);

/** The data's entry for `member` of `owner`, which TypeScript's own library declares. */
function featureOf(owner, member, isStatic) {
  const name = owner.replace(/^Readonly|Constructor$/g, "").replace(/^(Big)?(Uint|Int|Float)\d+\w*Array$/, "TypedArray");
  const entry = data.api[name] ?? builtins[name] ?? builtins.Intl[name];
  return (isStatic && entry?.[`${member}_static`]) || entry?.[member];
}

/** The names of `type` and of all that it extends. The data lists a mixin's members under the interfaces that have it. */
function namesOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
  return [type.symbol?.name ?? [], (type.getBaseTypes() ?? []).flatMap(namesOf)].flat();
}

/** The data's entry for what `node` uses, if it knows one. */
function useOf(node, program) {
  const checker = program.getTypeChecker();
  if (ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
    return /\(\?<[=!]/.test(node.text) ? ["lookbehind", data.javascript.regular_expressions.lookbehind_assertion] : [];
  }
  if (!ts.isIdentifier(node)) return [];
  const { parent, text } = node;
  const isBound = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node;
  const holder = isBound ? parent.parent : ts.isPropertyAccessExpression(parent) && parent.name === node && parent.expression;
  const type = holder && checker.getApparentType(checker.getTypeAtLocation(holder).getNonNullableType());
  const symbol = isBound ? type.getProperty(text) : checker.getSymbolAtLocation(node);
  const declaration = symbol?.declarations?.find((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));
  if (!declaration) return [];
  if (!type) return [text, data.api[text] ?? builtins[text] ?? data.api.Window[text]];
  const owners = [...namesOf(type), holder.getText()];
  if (owners.includes("CSSStyleDeclaration") && !featureOf("CSSStyleDeclaration", text)) {
    return [text, data.css.properties[text.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)]];
  }
  return [text, owners.map((owner) => featureOf(owner, text, owner === holder.getText())).find(Boolean)];
}

function isExcused(node) {
  const { text } = node.getSourceFile();
  const saysSo = ({ pos, end }) => text.slice(pos, end).includes("Old browsers:");
  return Boolean(ts.findAncestor(node, (outer) => ts.isStatement(outer) && ts.getLeadingCommentRanges(text, outer.pos)?.some(saysSo)));
}

/** The faults of the scripts at `paths`, which share their globals, each with its `path`, `line` and `message`. */
export function checkScripts(paths) {
  const lib = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];
  const program = ts.createProgram(paths, { allowJs: true, checkJs: true, strict: true, lib, types: [], target: ts.ScriptTarget.ESNext });
  const faults = [];
  for (const path of paths) {
    const file = program.getSourceFile(path);
    const visit = (node) => {
      const [name, feature] = useOf(node, program);
      const reason = lack(feature);
      if (reason && !SUPPLIED.has(feature) && !isExcused(node)) {
        faults.push({ path, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1, message: `${name} ${reason}` });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return faults;
}
