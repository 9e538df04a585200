// Choosing and changing the names of elements.
import type { Draft, Splice } from "../text/draft";
import { type Node, nodeAt, type Path } from "../text/tree";
import { keysAt } from "./outline";

export const isName = (text: string) => /^[\p{L}_][\p{L}\d_]*$/u.test(text);

export const namesIn = (root: Node, scope: Path) =>
  new Set(["elements", "parameters", "variables", "profiles"].flatMap((key) => keysAt(root, [...scope, key])));

export function freshName(taken: ReadonlySet<string>, wish: string): string {
  const stem = wish.replace(/^.*\./, "").replace(/\d+$/, "");
  let number = 1;
  while (taken.has(stem + number)) number++;
  return stem + number;
}

/** Replaces names in a script, but not in its strings, nor members such as `item.name` or calls. */
export const renameInScript = (script: string, names: ReadonlyMap<string, string>) =>
  script.replace(/"[^"\n]*"|(?<![\p{L}\d_]|(?<!\.)\.)[\p{L}_][\p{L}\d_]*\(?/gu, (word) => names.get(word) ?? word);

/** Keys whose values are words or file names, and never scripts. */
const LITERAL_KEYS = new Set(
  "type name file shape color column unit kind route order take edges time_unit plugins".split(" "),
);

/** The changes to `node` and all inside it, which stands in `text`. */
export function renamings(text: string, node: Node, names: ReadonlyMap<string, string>, keysToo = false): Splice[] {
  if (node.kind === "scalar") {
    const quote = /["']/.test(text[node.start]) ? 1 : 0;
    const [start, end] = [node.start + quote, node.end - quote];
    const renamed = renameInScript(text.slice(start, end), names);
    return renamed === text.slice(start, end) || /\.csv$/i.test(node.text) ? [] : [{ start, end, text: renamed }];
  }
  const holdsThings = node.key?.text === "elements";
  return node.children.flatMap((child) => {
    const key = child.key?.text ?? "";
    const shadows = node.key?.text === "components" && [...namesIn(child, [])].some((name) => names.has(name));
    if (shadows || (!holdsThings && LITERAL_KEYS.has(key))) return [];
    const own = child.key && (keysToo || holdsThings) ? renamings(text, child.key, names) : [];
    return [...own, ...renamings(text, child, names, key === "needs")];
  });
}

export function rename(draft: Draft, scope: Path, from: string, to: string) {
  const node = nodeAt(draft.root, scope);
  if (node) draft.apply(renamings(draft.text, node, new Map([[from, to]])));
}
