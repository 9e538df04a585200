// Settings that name another element, as a drag makes them: a resource needed, a carrier, a mover's network.
import type { Property } from "../engine/messages";
import { type Node, nodeAt, type Path } from "../text/tree";
import type { Block, Diagram } from "./diagram";
import { rootOf } from "./outline";

export interface Tie {
  /** Removing this path undoes the tie. */
  path: Path;
  /** Of the element, as it is declared. */
  name: string;
}

/** These take one element or several, which no kind of property says. */
const NAMING_KEYS = new Set(["needs", "movers", "lines"]);

function namedAt(root: Node, path: Path): Tie[] {
  const node = nodeAt(root, path);
  if (node?.kind === "scalar") return [{ path, name: rootOf(node.text) }];
  return (node?.children ?? []).map(({ key, text }, index) => ({
    path: [...path, key?.text ?? index],
    name: rootOf(key?.text ?? text),
  }));
}

function tiesUnder(root: Node, owner: Path, properties: Property[]): Tie[] {
  return properties.flatMap(({ name, kind, fields }) => {
    const path = [...owner, name];
    if (kind === "element" || NAMING_KEYS.has(name)) return namedAt(root, path);
    const entries = kind === "list" && fields.length > 0 ? (nodeAt(root, path)?.children ?? []) : [];
    return entries.flatMap((_, index) => tiesUnder(root, [...path, index], fields));
  });
}

export const tiesOf = (root: Node, { declared, type }: Block) => tiesUnder(root, declared.path, type?.properties ?? []);

/** What carries the items of the connection at `path`. */
export const carriersOf = (root: Node, path: Path) => namedAt(root, [...path, "by"]);

/** Each block that names another, with that other. */
export function tiedPairs(root: Node, { blocks, wires }: Diagram): [Block, Block][] {
  const declaredAs = new Map<string, Block[]>();
  for (const block of blocks) {
    const key = `${block.group} ${block.declared.name}`;
    if (!declaredAs.get(key)?.push(block)) declaredAs.set(key, [block]);
  }
  const pairs = (block: Block, ties: Tie[]) =>
    ties
      .flatMap(({ name }) => declaredAs.get(`${block.group} ${name}`) ?? declaredAs.get(` ${name}`) ?? [])
      .map((other): [Block, Block] => [block, other]);
  return [
    ...blocks.flatMap((block) => pairs(block, tiesOf(root, block))),
    ...wires.flatMap(({ from, hop }) => pairs(from, carriersOf(root, hop.path))),
  ];
}
