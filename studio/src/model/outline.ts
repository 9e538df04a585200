// What a model file declares, read from its text alone, so that a model with mistakes can still be shown and edited.
import type { Vec } from "../engine/messages";
import { lookUp, type Node, type Path, valueAt } from "../text/tree";

export interface Declared {
  name: string;
  type: string;
  path: Path;
  node: Node;
  /** A mover's, which decides its look. */
  kind?: string;
  isArray: boolean;
  /** These three only if they are plain numbers. */
  position?: Vec;
  rotation?: Vec;
  size?: Vec;
  hasPosition: boolean;
  hasSize: boolean;
}

/** One arrow of a chain, or one pair of a map's ends. */
export interface Hop {
  /** Of its entry under `connect`. */
  path: Path;
  /** Which arrow of the chain it is; undefined in a map. */
  arrow?: number;
  from: string;
  to: string;
  valve: boolean;
  carried: boolean;
  weight: string;
}

/** The top of the model, or a component. */
export interface Scope {
  path: Path;
  elements: Declared[];
  hops: Hop[];
}

export interface Outline {
  top: Scope;
  components: Map<string, Scope>;
}

/** The declared name that a reference such as `lane[2].timeout` starts with. */
export const rootOf = (reference: string) => reference.split(/[.[]/, 1)[0].trim();
export const oneOrMore = (node: Node | undefined) => (node?.kind === "list" ? node.children : node ? [node] : []);
export const chainOf = (node: Node) => node.text.split("->").map((end) => end.trim());

function numbersOf(node: Node | undefined): number[] | undefined {
  const numbers = oneOrMore(node).map((each) => (each.text === "" ? Number.NaN : Number(each.text)));
  return numbers.length > 0 && numbers.every(Number.isFinite) ? numbers : undefined;
}

function readElement(root: Node, node: Node, scope: Path): Declared {
  const name = node.key?.text ?? "";
  const at = lookUp(root, node, "position");
  const [position, rotation, size] = [at, lookUp(root, node, "rotation"), lookUp(root, node, "size")].map(numbersOf);
  return {
    name,
    type: lookUp(root, node, "type")?.text ?? "",
    path: [...scope, "elements", name],
    node,
    kind: lookUp(root, node, "kind")?.text,
    hasSize: lookUp(root, node, "size")?.kind === "list",
    isArray: lookUp(root, node, "count") !== undefined,
    hasPosition: at !== undefined,
    position: position && position.length > 1 ? [position[0], position[1], position[2] ?? 0] : undefined,
    rotation: rotation?.length === 3 ? (rotation as Vec) : rotation && [0, 0, rotation[0]],
    size: size?.length === 3 ? (size as Vec) : undefined,
  };
}

function readHops(root: Node, entry: Node, path: Path): Hop[] {
  if (entry.kind === "scalar") {
    const ends = chainOf(entry);
    return ends
      .slice(1)
      .map((to, arrow) => ({ path, arrow, from: ends[arrow], to, valve: false, carried: false, weight: "" }));
  }
  const weight = lookUp(root, entry, "weight")?.text ?? "";
  const carried = lookUp(root, entry, "by") !== undefined;
  const valve = lookUp(root, entry, "when") !== undefined;
  const ends = (key: string) => oneOrMore(lookUp(root, entry, key)).map((end) => end.text.trim());
  return ends("from").flatMap((from) => ends("to").map((to) => ({ path, from, to, valve, carried, weight })));
}

export function readScope(root: Node, path: Path): Scope {
  const connect = valueAt(root, [...path, "connect"]);
  const entryPath = (index: number) => [...path, "connect", ...(connect?.kind === "list" ? [index] : [])];
  const elements = valueAt(root, [...path, "elements"])?.children ?? [];
  return {
    path,
    elements: elements.filter((node) => node.key).map((node) => readElement(root, node, path)),
    hops: oneOrMore(connect).flatMap((entry, index) => readHops(root, entry, entryPath(index))),
  };
}

export const keysAt = (root: Node | null, path: Path) =>
  (valueAt(root, path)?.children ?? []).flatMap((node) => (node.key ? [node.key.text] : []));

export function readOutline(root: Node): Outline {
  const names = keysAt(root, ["components"]);
  return {
    top: readScope(root, []),
    components: new Map(names.map((name) => [name, readScope(root, ["components", name])])),
  };
}
