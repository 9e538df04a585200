// What the scene shows: the outline of the text, with arrays and computed places filled in from the engine.
import type { Cargo, ElementInfo, ModelInfo, TypeInfo, Vec } from "../engine/messages";
import { type Declared, type Hop, type Outline, rootOf, type Scope } from "./outline";
import { COMPONENT_SIZE, displaySize } from "./sizes";

/** An element, or a closed component. */
export interface Block {
  name: string;
  declared: Declared;
  type?: TypeInfo;
  info?: ElementInfo;
  /** In the engine's list, or -1. */
  index: number;
  /** For a closed component, the elements inside. */
  members?: number[];
  /** The open component that it is in, or "". */
  group: string;
  /** Whether the model says where it is. */
  placed: boolean;
  position: Vec;
  rotation: Vec;
  size: Vec;
}

export interface Wire {
  id: string;
  from: Block;
  to: Block;
  hop: Hop;
  carries: Cargo;
  label: string;
}

export interface Diagram {
  blocks: Block[];
  wires: Wire[];
  byName: Map<string, Block>;
  /** By the engine's index; the block may be a closed component. */
  byIndex: (Block | undefined)[];
}

export interface Knowledge {
  types: Map<string, TypeInfo>;
  /** From the last text that loaded. */
  model: ModelInfo | null;
  closed: ReadonlySet<string>;
}

const MOST_DEPTH = 16;

/** Lists each element under `cell`, `cell[3].mill` and so on, with the instance (`cell[3]`) that it lies in. */
function indexInstances(model: ModelInfo | null) {
  const instances = new Map<string, Map<string, number[]>>();
  model?.elements.forEach((element, index) => {
    let prefix = "";
    for (const segment of element.name.split(".")) {
      const [declared, name] = [prefix + rootOf(segment), prefix + segment];
      const found = instances.get(declared) ?? new Map<string, number[]>();
      instances.set(declared, found);
      if (!found.get(name)?.push(index)) found.set(name, [index]);
      prefix = `${name}.`;
    }
  });
  return instances;
}

class Builder {
  readonly diagram: Diagram = { blocks: [], wires: [], byName: new Map(), byIndex: [] };
  private readonly instances;
  private readonly connections = new Map<number, ModelInfo["connections"]>();
  private readonly ids = new Set<string>();

  constructor(
    private readonly outline: Outline,
    private readonly known: Knowledge,
  ) {
    this.instances = indexInstances(known.model);
    for (const link of known.model?.connections ?? []) {
      if (!this.connections.get(link.from)?.push(link)) this.connections.set(link.from, [link]);
    }
  }

  addScope(scope: Scope, prefix: string, within: Scope[]) {
    for (const declared of scope.elements) {
      const found = this.instances.get(prefix + declared.name);
      const single = prefix + declared.name;
      const component = this.outline.components.get(declared.type);
      for (const name of declared.isArray && found ? found.keys() : [single]) {
        const indices = found?.get(name) ?? [];
        const opens = component && !within.includes(component) && within.length < MOST_DEPTH;
        if (opens && indices.length > 0 && !this.known.closed.has(name)) {
          this.addScope(component, `${name}.`, [...within, component]);
        } else {
          this.addBlock(name, declared, prefix.slice(0, -1), indices, component !== undefined);
        }
      }
    }
    for (const hop of scope.hops) this.addWires(hop, prefix);
  }

  private addBlock(name: string, declared: Declared, group: string, indices: number[], isComponent: boolean) {
    const first = this.known.model?.elements[indices[0]];
    const info = !isComponent && first?.type === declared.type ? first : undefined;
    const type = this.known.types.get(declared.type);
    const inherited =
      ((group !== "" || isComponent || info?.nested) && first?.placed) ||
      info?.tracks.some(({ kind }) => kind !== "belt");
    const relative = (group !== "" || info?.nested) && first?.placed;
    const ownSize = info && (declared.hasSize || !info.plain) ? info.size : undefined;
    const block: Block = {
      name,
      declared,
      type,
      info,
      index: info ? indices[0] : -1,
      members: isComponent ? indices : undefined,
      group,
      placed: Boolean(declared.position || inherited || (declared.hasPosition && first?.placed)),
      position: (relative ? undefined : declared.position) ?? first?.position ?? [0, 0, 0],
      rotation: (relative ? undefined : declared.rotation) ?? info?.rotation ?? [0, 0, 0],
      size: declared.size ?? ownSize ?? (isComponent ? COMPONENT_SIZE : displaySize(type, info?.places)),
    };
    this.diagram.blocks.push(block);
    this.diagram.byName.set(name, block);
    for (const index of indices) this.diagram.byIndex[index] = block;
  }

  private membersOf(reference: string, prefix: string) {
    const all = this.instances.get(prefix + rootOf(reference));
    const one = all?.get(prefix + reference.split(".", 1)[0].trim());
    return one ?? [...(all?.values() ?? [])].flat();
  }

  private addWires(hop: Hop, prefix: string) {
    const { byName, byIndex } = this.diagram;
    const receivers = new Set(this.membersOf(hop.to, prefix));
    const links = this.membersOf(hop.from, prefix)
      .flatMap((index) => this.connections.get(index) ?? [])
      .filter((link) => receivers.has(link.to));
    const [from, to] = [byName.get(prefix + rootOf(hop.from)), byName.get(prefix + rootOf(hop.to))];
    if (from && to) {
      const port = hop.from.split(".")[1];
      const link = links.find(({ fromPort }) => fromPort === port) ?? links[0];
      const guess = from.type?.ports.find(({ name, output }) => output && (!port || name === port));
      this.addWire(from, to, hop, link?.carries ?? guess?.carries ?? "items");
      return;
    }
    for (const link of links) {
      const [sender, receiver] = [byIndex[link.from], byIndex[link.to]];
      if (sender && receiver && sender !== receiver) this.addWire(sender, receiver, hop, link.carries);
    }
  }

  private addWire(from: Block, to: Block, hop: Hop, carries: Cargo) {
    const [fromPort, toPort] = [hop.from, hop.to].map((end) => (end.includes(".") ? end.split(".").at(-1) : ""));
    const id = `${from.name}.${fromPort}>${to.name}.${toPort}`;
    if (this.ids.has(id)) return;
    this.ids.add(id);
    const label = [carries === "items" ? fromPort : fromPort || toPort, hop.weight].filter(Boolean).join(" · ");
    this.diagram.wires.push({ id, from, to, hop, carries, label });
  }
}

/** Blocks that are not `placed` still need `Layout.place`. */
export function buildDiagram(outline: Outline, known: Knowledge): Diagram {
  const builder = new Builder(outline, known);
  builder.addScope(outline.top, "", []);
  return builder.diagram;
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** How far the engine's idea of a block's place is from where it is shown. */
export const shiftOf = (block: Block) =>
  block.position.map((at, axis) => at - (block.info?.position[axis] ?? at)) as Vec;

/** Half of its extent on the floor, along x and y. */
export function reachOf({ size, rotation }: Block): [number, number] {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Math.abs(f((rotation[2] * Math.PI) / 180)));
  return [(size[0] * cos + size[1] * sin) / 2, (size[0] * sin + size[1] * cos) / 2];
}

export function boundsOf(blocks: Iterable<Block>): Bounds {
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  const take = (x: number, y: number, dx: number, dy: number) => {
    bounds.left = Math.min(bounds.left, x - dx);
    bounds.right = Math.max(bounds.right, x + dx);
    bounds.bottom = Math.min(bounds.bottom, y - dy);
    bounds.top = Math.max(bounds.top, y + dy);
  };
  for (const block of blocks) {
    const tracks = block.info?.tracks ?? [];
    if (tracks.length === 0) take(block.position[0], block.position[1], ...reachOf(block));
    for (const { points, width } of tracks) {
      const [dx, dy] = shiftOf(block);
      for (const [x, y] of points) take(x + dx, y + dy, width / 2, width / 2);
    }
  }
  return bounds.left <= bounds.right ? bounds : { left: -8, right: 8, bottom: -5, top: 5 };
}
