// Edits under `connect`. They keep the order of the other connections, which breaks ties.
import type { Draft } from "../text/draft";
import { spell, spellFlow, spellScalar, type Value } from "../text/spelling";
import { childOf, type Node, nodeAt, type Path } from "../text/tree";
import { chainOf, type Hop, oneOrMore, readScope } from "./outline";

export function spellConnection(from: string, to: string, settings: string[]): Value {
  if (settings.length === 0) return `${from} -> ${to}`;
  return { yaml: `{${[`from: ${spellScalar(from, true)}`, `to: ${spellScalar(to, true)}`, ...settings].join(", ")}}` };
}

/** A connection's keys besides its ends, each as `key: value`. */
export const settingsOf = (entry: Node | undefined) =>
  (entry?.children ?? [])
    .filter(({ key }) => key?.text !== "from" && key?.text !== "to")
    .map((child) => `${child.key?.text}: ${spellFlow(child)}`);

/** Puts `middle` in the place of one hop, and leaves the rest of its entry around it. */
function replaceHop(draft: Draft, hop: Hop, middle: Value[]) {
  const entry = nodeAt(draft.root, hop.path);
  if (!entry) return;
  let path = hop.path;
  if (typeof path.at(-1) !== "number") {
    draft.set(path, { yaml: `[${spellFlow(entry)}]` });
    path = [...path, 0];
  }
  if (hop.arrow !== undefined) {
    const ends = chainOf(entry);
    const chain = (part: string[]) => (part.length > 1 ? [part.join(" -> ")] : []);
    draft.replaceItem(path, [...chain(ends.slice(0, hop.arrow + 1)), ...middle, ...chain(ends.slice(hop.arrow + 1))]);
    return;
  }
  const ends = (key: string) => oneOrMore(childOf(entry, key)).map((end) => end.text.trim());
  const others = (from: string, to: string) =>
    from === hop.from && to === hop.to ? middle : [spellConnection(from, to, settingsOf(entry))];
  draft.replaceItem(
    path,
    ends("from").flatMap((from) => ends("to").flatMap((to) => others(from, to))),
  );
}

/** An empty value removes the key. */
export function setOnHop(draft: Draft, hop: Hop, key: string, value: string) {
  if (hop.arrow === undefined) {
    if (value === "") draft.remove([...hop.path, key]);
    else draft.set([...hop.path, key], value);
  } else if (value !== "") {
    replaceHop(draft, hop, [spellConnection(hop.from, hop.to, [`${key}: ${spell(value, true)}`])]);
  }
}

export function setEnds(draft: Draft, hop: Hop, from: string, to: string) {
  replaceHop(draft, hop, [spellConnection(from, to, settingsOf(nodeAt(draft.root, hop.path)))]);
}

/** Applies `change` until no hop of the scope `matches`. Each change may renumber the others. */
export function eachHop(draft: Draft, scope: Path, matches: (hop: Hop) => boolean, change: (hop: Hop) => void) {
  for (let left = readScope(draft.root, scope).hops.filter(matches).length; left > 0; left--) {
    const hop = readScope(draft.root, scope).hops.findLast(matches);
    if (hop) change(hop);
  }
}

export function removeHops(draft: Draft, scope: Path, matches: (hop: Hop) => boolean) {
  eachHop(draft, scope, matches, (hop) => replaceHop(draft, hop, []));
}

/** Lengthens the last chain if the connection goes on from its end. */
export function addConnection(draft: Draft, scope: Path, from: string, to: string) {
  const list = nodeAt(draft.root, [...scope, "connect"]);
  const last = list?.kind === "list" ? list.children.at(-1) : undefined;
  if (list && last?.kind === "scalar" && chainOf(last).at(-1) === from && !(from + to).match(/[.[]/)) {
    draft.set([...scope, "connect", list.children.length - 1], `${last.text} -> ${to}`);
  } else {
    draft.append([...scope, "connect"], `${from} -> ${to}`);
  }
}
