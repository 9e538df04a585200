// What the user can do to the elements and connections. Each command is one step to undo.
import type { Edit, Joining, Vec } from "../engine/messages";
import { type Block, boundsOf, type Wire } from "../model/diagram";
import { freshName, isName, namesIn, rename } from "../model/names";
import { readScope, rootOf } from "../model/outline";
import { carriersOf, tiesOf } from "../model/ties";
import { addConnection, eachHop, removeHops, setOnHop } from "../model/wiring";
import { Draft } from "../text/draft";
import { spell, spellNumbers, spellScalar, type Value } from "../text/spelling";
import { nodeAt, type Path, valueAt } from "../text/tree";
import { edit, engine, layout, redraw } from "./document";
import { get, notify, select, selectedBlocks } from "./store";

const GRID = 0.5;

/** What a new element needs to run at once. Other required properties are marked in its form. */
const STARTERS: Record<string, string> = {
  source: "interarrival: exponential(5)",
  server: "time: exponential(4)",
  delay: "time: 5",
  conveyor: "length: 6, speed: 1",
  mover: "speed: 1",
  network: "nodes: {a: [-3, 0], b: [3, 0]}, edges: [a <-> b]",
  batch: "size: 4",
  combine: "recipe: {parts: 1}",
  pulse: "interarrival: 1",
  aggregate: "state: {level: 0}, rates: {level: 1}",
};

export const snapped = (at: number) => (get().snap ? Math.round(at / GRID) * GRID : Math.round(at * 100) / 100);
export const scopeOf = (block: Block) => block.declared.path.slice(0, -2);
const oncePerEntry = (blocks: Block[]) => [
  ...new Map(blocks.map((block) => [block.declared.path.join(), block])).values(),
];

export function addElement(type: string, [x, y]: number[]) {
  let name = "";
  edit((draft) => {
    name = freshName(namesIn(draft.root, []), type);
    const position = `position: ${spellNumbers([snapped(x), snapped(y)]).yaml}`;
    const settings = [`type: ${spellScalar(type, true)}`, Object.hasOwn(STARTERS, type) && STARTERS[type], position];
    draft.addEntry(["elements"], name, { yaml: `{${settings.filter(Boolean).join(", ")}}` });
  });
  select({ blocks: [name] });
}

/** An empty value removes the key, so that its default holds. */
export const setValue = (paths: Path[], value: string) =>
  edit((draft) => {
    for (const path of paths) value === "" ? draft.remove(path) : draft.set(path, value);
  });

/** The `position` that puts a block at `to`, in the frame and the form that the file uses. */
function positionFor(root: Draft["root"], block: Block, to: Vec): Value {
  const written = valueAt(root, [...block.declared.path, "position"])?.children.map(({ text }) => text);
  const delta = to.map((at, axis) => at - block.position[axis]);
  if (written && block.placed && written.length > 1) {
    const turn = (((block.declared.rotation?.[2] ?? 0) - block.rotation[2]) * Math.PI) / 180;
    const [cos, sin] = block.info?.nested ? [Math.cos(turn), Math.sin(turn)] : [1, 0];
    const local = [delta[0] * cos - delta[1] * sin, delta[0] * sin + delta[1] * cos, 0];
    return { yaml: `[${written.map((term, axis) => spellScalar(added(term, local[axis]), true)).join(", ")}]` };
  }
  if (block.placed && block.declared.hasPosition)
    throw new Error(`The position of ${block.name} is computed. Edit it in its form.`);
  if (!block.declared.isArray) return spellNumbers(block.placed ? delta.slice(0, 2) : to.slice(0, 2));
  // The members of an array share one entry, so they keep their spacing by their index.
  const [first, second = first] = get().diagram.blocks.filter((each) => each.declared === block.declared);
  const term = (axis: number) => {
    const step = second.position[axis] - first.position[axis];
    return added(step === 0 ? "0" : `${step} * i`, first.position[axis] + delta[axis]);
  };
  return { yaml: `[${term(0)}, ${term(1)}]` };
}

/** A number, or an expression with its last constant changed. */
function added(term: string, amount: number) {
  const round = (value: number) => Number(value.toFixed(3));
  if (round(amount) === 0) return term;
  if (Number.isFinite(Number(term))) return String(round(Number(term) + amount));
  const [, rest, sign, old] = /^(.*) ([+-]) ([\d.]+)$/.exec(term) ?? [term, term, "+", "0"];
  const total = round(Number(sign + old) + amount);
  const base = /\b(if|and|or|not)\b|[<>=]/.test(rest.replace(/^\(.*\)$/, "")) ? `(${term})` : rest;
  const offset = base === rest ? total : round(amount);
  return offset === 0 ? base : `${base} ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}`;
}

function writePositions(draft: Draft, blocks: Block[], place: (block: Block) => Vec) {
  const setting = (block: Block): [Path, Value] => [
    [...block.declared.path, "position"],
    positionFor(draft.root, block, place(block)),
  ];
  draft.setAll(oncePerEntry(blocks).map(setting));
}

export const moveBlocks = (blocks: Block[], dx: number, dy: number) =>
  edit((draft) => writePositions(draft, blocks, ({ position: [x, y, z] }) => [x + dx, y + dy, z]));

function centreOf(blocks: Block[]) {
  const { left, right, bottom, top } = boundsOf(blocks);
  return blocks.length === 1 ? blocks[0].position : [snapped((left + right) / 2), snapped((bottom + top) / 2)];
}

/** A quarter turn of the selection about its centre. */
export function rotateSelection(clockwise = false) {
  const blocks = selectedBlocks();
  const [cx, cy] = centreOf(blocks);
  const sign = clockwise ? -1 : 1;
  const turned = ({ declared, rotation }: Block): [Path, Value] => {
    const [x, y, z] = declared.rotation ?? rotation;
    const angle = (z + sign * 90 + 360) % 360;
    return [[...declared.path, "rotation"], x === 0 && y === 0 ? String(angle) : spellNumbers([x, y, angle])];
  };
  edit((draft) => {
    if (blocks.length > 1) {
      writePositions(draft, blocks, ({ position: [x, y, z] }) => [cx - sign * (y - cy), cy + sign * (x - cx), z]);
    }
    draft.setAll(oncePerEntry(blocks).map(turned));
  });
}

function applyEdits(draft: Draft, block: Block, edits: Edit[]) {
  for (const { key, yaml } of edits) {
    if (yaml === "") draft.remove([...block.declared.path, key]);
    else draft.set([...block.declared.path, key], { yaml });
  }
}

/** Asks the elements' types what a command does to them. `prepare` first changes the text that they see. */
async function editByType(command: object, targets: Block[], prepare: (draft: Draft) => void = () => {}) {
  const { text, root } = get();
  if (!root || targets.length === 0) return;
  const prepared = new Draft(text, root);
  prepare(prepared);
  const paths = targets.map((block) => block.declared.path);
  const { edits } = await engine.ask<{ edits: Edit[][] }>({
    op: "edit",
    text: prepared.text,
    targets: paths,
    ...command,
  });
  if (get().text !== text) return;
  edit((draft) => {
    prepare(draft);
    for (const [index, block] of targets.entries()) applyEdits(draft, block, edits[index]);
  });
}

export function mirrorSelection(axis: "x" | "y") {
  const blocks = selectedBlocks();
  const about = centreOf(blocks)[axis === "x" ? 0 : 1];
  const free = blocks.filter((block) => !block.placed);
  return editByType({ command: "mirror", axis, about }, oncePerEntry(blocks), (draft) =>
    writePositions(draft, free, (block) => block.position),
  );
}

export const copySettings = (from: Block) =>
  editByType({ command: "copy_settings", from: from.declared.path }, oncePerEntry(selectedBlocks()));

export function renameBlock(block: Block, name: string) {
  const old = block.declared.name;
  if (name === old) return;
  if (!isName(name)) throw new Error("A name is letters, digits and _, and does not start with a digit.");
  const start = block.group === "" ? 0 : block.group.length + 1;
  const full = block.name.slice(0, start) + name + block.name.slice(start + old.length);
  edit((draft) => {
    if (namesIn(draft.root, scopeOf(block)).has(name))
      throw new Error(`The model already has something called ${name}.`);
    layout.rename(block.name, full);
    rename(draft, scopeOf(block), old, name);
  });
  select({ blocks: [full] });
}

export const selectedWire = ({ diagram, selection } = get()) =>
  selection.wire === undefined ? undefined : diagram.wires.find(({ id }) => id === selection.wire);

function removeWire(draft: Draft, { hop }: Wire) {
  const scope = hop.path.slice(0, hop.path.lastIndexOf("connect"));
  removeHops(draft, scope, ({ from, to }) => from === hop.from && to === hop.to);
}

/** Takes the names of deleted elements out of the settings beside them. */
function untie(draft: Draft, deleted: Block[]) {
  for (const [key, scope] of new Map(deleted.map((block) => [scopeOf(block).join(), scopeOf(block)]))) {
    const inScope = (block: Block) => scopeOf(block).join() === key;
    const names = new Set(deleted.filter(inScope).map(({ declared }) => declared.name));
    const entries = new Map(readScope(draft.root, scope).hops.map((hop) => [hop.path.join(), hop]));
    const ties = [
      ...oncePerEntry(get().diagram.blocks.filter(inScope)).flatMap(tiesOf),
      ...[...entries.values()].flatMap((hop) => carriersOf(draft.root, hop)),
    ];
    // From the end, since a removal renumbers what follows it in a list.
    for (const { path } of ties.filter(({ name }) => names.has(name)).reverse()) draft.remove(path);
  }
}

export function deleteSelection() {
  const [wire, blocks] = [selectedWire(), oncePerEntry(selectedBlocks())];
  edit((draft) => {
    if (wire) removeWire(draft, wire);
    for (const block of blocks) {
      const { name, path } = block.declared;
      removeHops(draft, scopeOf(block), ({ from, to }) => rootOf(from) === name || rootOf(to) === name);
      draft.remove(path);
    }
    untie(draft, blocks);
  });
  select({});
}

/** What a drag does. A setting has no direction for the eye, so it can be dragged from either end. */
export async function planJoining(start: Block, end: Block) {
  const forward = await askJoining(start, end);
  const back = forward.kind === "refused" ? await askJoining(end, start) : forward;
  const reversed = forward.kind === "refused" && (back.kind === "settings" || back.kind === "carrier");
  return reversed ? { from: end, to: start, joining: back } : { from: start, to: end, joining: forward };
}

/** A component has no type to ask, and takes a plain connection. */
async function askJoining(from: Block, to: Block): Promise<Joining> {
  const plain = { kind: "connection", fromPort: "", toPort: "", fromEdits: [], toEdits: [], reason: "" } as Joining;
  if (from.members || to.members) return plain;
  const paths = { from: from.declared.path, to: to.declared.path };
  const joining = await engine.ask<Joining>({ op: "edit", command: "join", text: get().text, ...paths });
  const port = ({ hop }: Wire) => hop.to.split(".")[1] ?? "";
  const twice = get().diagram.wires.some(
    (wire) => wire.from === from && wire.to === to && port(wire) === joining.toPort,
  );
  return joining.kind === "connection" && twice
    ? { ...plain, kind: "refused", reason: "they are already connected" }
    : joining;
}

export async function join(start: Block, finish: Block) {
  const { from, to, joining } = await planJoining(start, finish);
  if (joining.kind === "refused") throw new Error(`${from.name} cannot be joined to ${to.name}: ${joining.reason}.`);
  const inside = from.group === to.group;
  const scope = inside ? scopeOf(from) : [];
  const end = ({ name, group }: Block, port = "") =>
    (inside && group ? name.slice(group.length + 1) : name) + (port && `.${port}`);
  edit((draft) => {
    if (joining.kind === "connection")
      addConnection(draft, scope, end(from, joining.fromPort), end(to, joining.toPort));
    if (joining.kind === "carrier") setCarrier(draft, scope, rootOf(end(from)), to);
    applyEdits(draft, from, joining.fromEdits);
    applyEdits(draft, to, joining.toEdits);
  });
  const changed = [...joining.fromEdits, ...joining.toEdits].map(({ key, yaml }) => `${key}: ${spell({ yaml }, true)}`);
  if (joining.kind !== "connection") select({ blocks: [from.name] });
  if (joining.kind === "carrier") notify(`${from.name} now carries what leaves ${to.name}.`);
  else if (changed.length > 0) notify(`Set ${changed.join(", ")}`);
}

function setCarrier(draft: Draft, scope: Path, carrier: string, sender: Block) {
  if (!get().diagram.wires.some((wire) => wire.from === sender)) {
    throw new Error(`Connect ${sender.name} to where its items go first; ${carrier} can then carry them.`);
  }
  const lacks = (path: Path) => nodeAt(draft.root, [...path, "by"])?.text !== carrier;
  eachHop(
    draft,
    scope,
    ({ from, path }) => rootOf(from) === sender.declared.name && lacks(path),
    (hop) => setOnHop(draft, hop, "by", carrier),
  );
}

export function toggleComponent(name: string) {
  const closed = new Set(get().closed);
  const opens = closed.delete(name);
  if (!opens) closed.add(name);
  layout.forget();
  redraw({ closed, selection: { blocks: opens ? [] : [name] } });
}

/** Lays out afresh the elements that have no position. */
export function rearrange() {
  layout.forget();
  redraw();
  if (get().diagram.blocks.every((block) => block.placed)) notify("Every element has a position of its own.");
}
