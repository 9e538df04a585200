// Copies are YAML, so they can go between models, and to and from a text editor.
import { freshName, namesIn, renamings } from "../model/names";
import { keysAt, readScope, rootOf } from "../model/outline";
import { settingsOf, spellConnection } from "../model/wiring";
import { Draft } from "../text/draft";
import { spell, spellFlow, spellNumbers } from "../text/spelling";
import { followAlias, nodeAt, parse } from "../text/tree";
import { edit } from "./document";
import { get, select, selectedBlocks } from "./store";

/** The selected elements and the connections among them. */
export function copySelection(): string {
  const { root, diagram } = get();
  const blocks = new Map(selectedBlocks().map((block) => [block.declared.name, block]));
  if (!root || blocks.size === 0) return "";
  const entries = [...blocks].map(([name, block]) => {
    const settings = (followAlias(root, nodeAt(root, block.declared.path))?.children ?? []).map(
      (child) => `${child.key?.text}: ${spellFlow(child)}`,
    );
    if (!block.declared.hasPosition && !block.declared.isArray) {
      settings.push(`position: ${spellNumbers(block.position.slice(0, 2)).yaml}`);
    }
    return `  ${name}: {${settings.join(", ")}}\n`;
  });
  const hops = [...new Set(diagram.wires.map(({ hop }) => hop))]
    .filter(({ from, to }) => blocks.has(rootOf(from)) && blocks.has(rootOf(to)))
    .map(({ from, to, path }) => `  - ${spell(spellConnection(from, to, settingsOf(nodeAt(root, path))), false)}\n`);
  return `elements:\n${entries.join("")}${hops.length > 0 ? "connect:\n" : ""}${hops.join("")}`;
}

/** The copies go below the originals, with new names where the old ones are taken. */
export function paste(text: string) {
  const [root, { diagram }] = [parse(text), get()];
  const originals = keysAt(root, ["elements"]);
  if (!root || originals.length === 0) return;
  const copy = new Draft(text, root);
  const placed = readScope(root, []).elements.flatMap(({ path, position }) => (position ? [{ path, position }] : []));
  const ys = placed.map(({ position }) => position[1]);
  const step = Math.max(...ys) - Math.min(...ys) + 3;
  const occupied = new Set(diagram.blocks.map(({ position: [x, y] }) => `${x},${y}`));
  let drop = 0;
  while (placed.some(({ position: [x, y] }) => occupied.has(`${x},${y - drop}`))) drop += step;
  copy.setAll(
    placed.map(({ path, position: [x, y, z] }) => [
      [...path, "position"],
      spellNumbers([x, y - drop, ...(z ? [z] : [])]),
    ]),
  );

  const names = new Map<string, string>();
  edit((draft) => {
    const used = namesIn(draft.root, []);
    const taken = new Set([...used, ...originals]);
    for (const name of originals) {
      names.set(name, used.has(name) ? freshName(taken, name) : name);
      taken.add(names.get(name) as string);
    }
    copy.apply(renamings(copy.text, copy.root, names));
    for (const node of nodeAt(copy.root, ["elements"])?.children ?? []) {
      draft.addEntry(["elements"], node.key?.text ?? "", { yaml: spellFlow(node) });
    }
    for (const node of nodeAt(copy.root, ["connect"])?.children ?? []) {
      draft.append(["connect"], node.kind === "scalar" ? node.text : { yaml: spellFlow(node) });
    }
  });
  select({ blocks: [...names.values()] });
}
