// Settings that name another element, as a drag makes them: a resource needed, a carrier, a mover's network.
import type { Property } from "../engine/messages";
import { type Node, nodeAt, type Path } from "../text/tree";
import type { Block, Diagram } from "./diagram";
import { type Hop, rootOf } from "./outline";

export interface Tie {
  /** Removing this path undoes the tie. */
  path: Path;
  /** Of the element, as it is declared. */
  name: string;
}

/** These take one element or several, which no kind of property says. */
const NAMING_KEYS = new Set(["needs", "movers", "lines"]);

function namedIn(node: Node | undefined, path: Path): Tie[] {
  if (node?.kind === "scalar") return [{ path, name: rootOf(node.text) }];
  return (node?.children ?? []).map(({ key, text }, index) => ({
    path: [...path, key?.text ?? index],
    name: rootOf(key?.text ?? text),
  }));
}

function tiesIn(settings: Node, owner: Path, properties: Property[]): Tie[] {
  return settings.children.flatMap((node) => {
    const property = properties.find(({ name }) => name === node.key?.text);
    if (!property) return [];
    const path = [...owner, property.name];
    if (property.kind === "element" || NAMING_KEYS.has(property.name)) return namedIn(node, path);
    const entries = property.kind === "list" ? node.children : [];
    return entries.flatMap((entry, index) => tiesIn(entry, [...path, index], property.fields));
  });
}

export const tiesOf = ({ declared, type }: Block) => tiesIn(declared.node, declared.path, type?.properties ?? []);

export const carriersOf = (root: Node, { carried, path }: Hop) =>
  carried ? namedIn(nodeAt(root, [...path, "by"]), [...path, "by"]) : [];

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
    ...blocks.flatMap((block) => pairs(block, tiesOf(block))),
    ...wires.flatMap(({ from, hop }) => pairs(from, carriersOf(root, hop))),
  ];
}
