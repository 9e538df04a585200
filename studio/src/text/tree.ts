// A model file as a tree that knows where each value stands in the text.
import { isAlias, isMap, isSeq, type ParsedNode, parseDocument } from "yaml";

export interface Node {
  kind: "scalar" | "alias" | "map" | "list";
  start: number;
  /** Before any comment or line end that follows. */
  end: number;
  /** A scalar's value, or the anchor that an alias names. */
  text: string;
  flow: boolean;
  anchor?: string;
  /** In a map, the key that this is the value of. */
  key?: Node;
  children: Node[];
}

export type Path = readonly (string | number)[];

export const lineStart = (text: string, at: number) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
export function lineEnd(text: string, at: number) {
  const end = text.indexOf("\n", at);
  if (end < 0) return text.length;
  return text[end - 1] === "\r" ? end - 1 : end;
}
export const nextLine = (text: string, at: number) => text.indexOf("\n", at) + 1 || text.length;
export const startOf = (node: Node) => node.key?.start ?? node.start;

function convert(parsed: ParsedNode | null, text: string, offset: number, fallback: number): Node {
  const [start, end] = parsed ? [parsed.range[0] + offset, parsed.range[1] + offset] : [fallback, fallback];
  const node: Node = { kind: "scalar", start, end, text: "", flow: false, anchor: parsed?.anchor, children: [] };
  if (isMap(parsed)) {
    node.kind = "map";
    node.children = parsed.items.map((pair) => {
      const key = convert(pair.key, text, offset, start);
      const value = convert(pair.value, text, offset, key.end);
      // An empty value stands right after its colon, and not before a comment that follows.
      if (value.start === value.end) value.start = value.end = key.end + (text[key.end] === ":" ? 1 : 0);
      value.key = key;
      return value;
    });
  } else if (isSeq(parsed)) {
    node.kind = "list";
    node.children = parsed.items.map((item) => convert(item, text, offset, start));
  } else if (parsed) {
    node.kind = isAlias(parsed) ? "alias" : "scalar";
    node.text = String(parsed.source ?? "");
    while (node.end > start && /\s/.test(text[node.end - 1])) node.end--;
  }
  if (isMap(parsed) || isSeq(parsed)) {
    node.flow = parsed.flow === true;
    if (!node.flow) node.end = node.children.at(-1)?.end ?? end;
  }
  return node;
}

/** Null if the text from `start` to `end` is not YAML. */
export function parse(text: string, start = 0, end = text.length): Node | null {
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false };
  const document = parseDocument(text.slice(start, end), options);
  return document.errors.length > 0 ? null : convert(document.contents, text, start, start);
}

/** The one stretch that differs: it starts at `start`, and ends at `oldEnd` before and `newEnd` after. */
export function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let [oldEnd, newEnd] = [before.length, after.length];
  while (Math.min(oldEnd, newEnd) > start && before.charCodeAt(oldEnd - 1) === after.charCodeAt(newEnd - 1)) {
    oldEnd--;
    newEnd--;
  }
  return { start, oldEnd, newEnd };
}

function shifted(node: Node, by: number): Node {
  if (by === 0) return node;
  const copy = { ...node, start: node.start + by, end: node.end + by };
  if (node.key) copy.key = shifted(node.key, by);
  if (node.children.length > 0) copy.children = node.children.map((child) => shifted(child, by));
  return copy;
}

/** As `parse(after)`, but where the change lies within the entries of one section, only those are read again. */
export function reparse(root: Node | null, before: string, after: string): Node | null {
  if (root?.kind !== "map" || root.flow) return parse(after);
  const { start, oldEnd, newEnd } = difference(before, after);
  const place = root.children.findLastIndex((section) => lineStart(before, section.start) < start);
  const section = root.children[place];
  if (!section || section.flow || section.children.length === 0) return parse(after);

  const entries = section.children;
  const bound = (index: number) =>
    index < entries.length ? lineStart(before, startOf(entries[index])) : nextLine(before, section.end);
  const first = Math.max(0, entries.findLastIndex((entry) => startOf(entry) < start) - 1);
  let last = first + 1;
  while (last < entries.length && bound(last) <= oldEnd) last++;
  const [from, to] = [bound(first), bound(last)];
  const column = (text: string, node: Node) => node.start - lineStart(text, node.start);
  const opensEntry = (at: number) => section.kind === "map" || before[at + column(before, section)] === "-";
  const by = newEnd - oldEnd;
  const whole = from <= start && oldEnd <= to && (to === before.length || after[to + by - 1] === "\n");
  const part = whole && opensEntry(from) && (last === entries.length || opensEntry(to)) && parse(after, from, to + by);
  if (!part || part.kind !== section.kind || part.flow || column(after, part) !== column(before, section)) {
    return parse(after);
  }

  const later = (nodes: Node[]) => nodes.map((node) => shifted(node, by));
  const children = [...entries.slice(0, first), ...part.children, ...later(entries.slice(last))];
  const mended = { ...section, children, start: first === 0 ? part.start : section.start };
  mended.end = children[children.length - 1].end;
  const sections = [...root.children.slice(0, place), mended, ...later(root.children.slice(place + 1))];
  return { ...root, children: sections, end: sections[sections.length - 1].end };
}

export function walk(node: Node, visit: (node: Node, parent?: Node) => void, parent?: Node) {
  visit(node, parent);
  for (const child of node.children) walk(child, visit, node);
}

export const childOf = (node: Node | undefined, key: string | number) =>
  typeof key === "number" ? node?.children[key] : node?.children.find((child) => child.key?.text === key);

/** What is written at `path`, with no alias followed. */
export const nodeAt = (root: Node | null, path: Path) => path.reduce<Node | undefined>(childOf, root ?? undefined);

const anchorsOf = new WeakMap<Node, Map<string, Node>>();

export function followAlias(root: Node, node: Node | undefined): Node | undefined {
  if (node?.kind !== "alias") return node;
  if (!anchorsOf.has(root)) {
    const anchors = new Map<string, Node>();
    walk(root, (each) => each.anchor && anchors.set(each.anchor, each));
    anchorsOf.set(root, anchors);
  }
  return anchorsOf.get(root)?.get(node.text);
}

/** The value that a map has for `key`, through aliases and merges. */
export function lookUp(root: Node, node: Node | undefined, key: string | number, depth = 0): Node | undefined {
  const map = followAlias(root, node);
  const own = childOf(map, key);
  const merged = own || depth > 8 ? undefined : childOf(map, "<<");
  if (!merged) return followAlias(root, own);
  const sources = merged.kind === "list" ? merged.children : [merged];
  return sources.map((source) => lookUp(root, source, key, depth + 1)).find(Boolean);
}

export const valueAt = (root: Node | null, path: Path) =>
  path.reduce<Node | undefined>((node, key) => (root ? lookUp(root, node, key) : undefined), root ?? undefined);

/** The engine counts lines and characters from 1, and a character may be two UTF-16 units. */
export function offsetOf(text: string, line: number, column: number) {
  let at = 0;
  for (let left = line - 1; left > 0; left--) at = nextLine(text, at);
  return at + [...text.slice(at, lineEnd(text, at))].slice(0, Math.max(0, column - 1)).join("").length;
}
