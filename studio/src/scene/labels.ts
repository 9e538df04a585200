// Where the names, counts and small charts go on the screen.
import { type Frame, readingOf, STRIDE } from "../engine/frame";
import type { Vec } from "../engine/messages";
import { formatNumber } from "../format";
import { type Block, boundsOf, type Diagram } from "../model/diagram";
import type { Camera } from "./camera";
import { middleOf } from "./routes";
import { type Scenery, toWorld } from "./scenery";
import { type Box, boxAround, boxOf, Spacing } from "./spacing";

export type Pixel = [number, number];

const LINE = 18;
const MOST_LABELS = 200;

/** Its corners on the floor. */
export function outlineOf(block: Block, camera: Camera, scenery: Scenery): Pixel[] {
  const around = (x: number[], y: number[]) => [0, 1, 3, 2].map((n): Vec => [x[n & 1], y[n >> 1], 0]);
  if (block.info?.tracks.length) {
    const { left, right, bottom, top } = boundsOf([block]);
    return around([left, right], [bottom, top]).map((corner) => camera.project(corner));
  }
  const [dx, dy] = [block.size[0] / 2 + 0.18, block.size[1] / 2 + 0.18];
  return around([-dx, dx], [-dy, dy]).map((corner) => camera.project(toWorld(scenery.poseOf(block), corner)));
}

export function badgeOf(block: Block, frame: Frame | null) {
  const holders = block.members?.filter((index) => frame && readingOf(frame, index).value > 0);
  const value =
    holders?.reduce((sum, index) => sum + readingOf(frame, index).value, 0) ?? readingOf(frame, block.index).value;
  return Number.isFinite(value) && value !== 0 ? formatNumber(value, 3) : "";
}

/** Below, to the right, to the left and above. */
function beside({ left, right, top, bottom }: Box, width: number, height: number) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [
    boxAround(x, bottom + height / 2 - 2, width, height),
    boxAround(right + width / 2, y, width, height),
    boxAround(left - width / 2, y, width, height),
    boxAround(x, top - height / 2 - 2, width, height),
  ];
}

export class Labels {
  names: { block: Block; name: string; width: number; box: Box }[] = [];
  /** Of connections and open components. */
  notes: { text: string; component: boolean; box: Box }[] = [];
  /** By element. */
  readonly charts = new Map<number, Box>();
  /** The widest count that each has shown. Room is kept for it, so that labels do not hop about. */
  private readonly widest = new WeakMap<Block, number>();
  private laidOut: unknown[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly scenery: Scenery,
    private readonly widthOf: (text: string) => number,
  ) {}

  update(diagram: Diagram, frame: Frame | null) {
    const key = [this.camera.version, this.scenery.routes, frame?.trends.length];
    const outgrown = this.names.filter(({ block }) => this.roomFor(block) < this.widthOf(badgeOf(block, frame)));
    if (outgrown.length === 0 && key.every((part, index) => part === this.laidOut[index])) return;
    this.laidOut = key;
    const screen = { left: 0, top: 0, right: this.camera.width, bottom: this.camera.height };
    const blocks = diagram.blocks.filter((block) => this.isNamed(block)).slice(0, MOST_LABELS);
    for (const block of blocks)
      this.widest.set(block, Math.max(this.roomFor(block), this.widthOf(badgeOf(block, frame))));
    const bodies = new Map(blocks.map((block) => [block, this.bodyOf(block)]));
    const spacing = new Spacing(screen, [...bodies.values()]);
    this.notes = [];
    this.placeComponents(spacing);
    this.placeNames(spacing, bodies);
    this.placeCharts(spacing, bodies, diagram, frame?.trends);
    this.placeConnections(spacing);
  }

  private roomFor(block: Block) {
    return this.widest.get(block) ?? LINE;
  }

  private isNamed({ position, info }: Block) {
    const [[x, y], { width, height }] = [this.camera.project(position), this.camera];
    if (x < -50 || y < -50 || x > width + 50 || y > height + 50) return false;
    return !info?.moves && !info?.tracks.some(({ kind }) => kind !== "belt");
  }

  private bodyOf(block: Block): Box {
    const { camera, scenery } = this;
    if (block.info?.tracks.length) {
      const { left, right, bottom } = boundsOf([block]);
      return boxOf([-0.2, 0.8].map((y) => camera.project([(left + right) / 2, bottom + y, 0])));
    }
    // Shapes reach above their deck.
    const top = camera.project([block.position[0], block.position[1], block.position[2] + block.size[2] + 0.9]);
    return boxOf([...outlineOf(block, camera, scenery), top]);
  }

  private placeNames(spacing: Spacing, bodies: Map<Block, Box>) {
    this.names = [...bodies].flatMap(([block, body]) => {
      // From afar, a component's name stands for those of its members, and only its queues are counted.
      const inner = this.camera.pixelsPerMetre < 26 ? "" : block.name.slice(block.group.length + 1);
      const name = block.group ? inner : block.name;
      if (!name && !block.type?.traits.buffers) return [];
      const width = name ? this.widthOf(name) : 2;
      const box = spacing.claim(beside(body, width + this.roomFor(block) - 2, LINE), body);
      return box ? [{ block, name, width, box }] : [];
    });
  }

  private placeCharts(spacing: Spacing, bodies: Map<Block, Box>, { byIndex }: Diagram, trends?: Float32Array) {
    this.charts.clear();
    const width = Math.min(130, this.camera.pixelsPerMetre * 3.8);
    for (let at = 0; trends && width > 44 && at < trends.length; at += STRIDE.trends) {
      const block = byIndex[trends[at]];
      const body = block?.info && bodies.get(block);
      if (!body) continue;
      const [below, right, left, above] = beside(body, width, width * 0.36);
      const higher = { ...above, top: above.top - width * 0.36, bottom: above.top };
      const box = spacing.claim([above, left, right, higher, below], body);
      if (box) this.charts.set(trends[at], box);
    }
  }

  private placeComponents(spacing: Spacing) {
    for (const [text, { left, right, bottom, top }] of [...this.scenery.pads].slice(0, MOST_LABELS)) {
      const x = (left + right) / 2;
      this.addNote(spacing, text, true, [[x, bottom, 0], 8], [[x, top, 0], -8]);
    }
  }

  private placeConnections(spacing: Spacing) {
    const scale = this.camera.pixelsPerMetre;
    const named = this.scenery.routes.filter(({ wire }) => wire.label && scale >= (wire.carries === "items" ? 16 : 32));
    for (const route of named.slice(0, MOST_LABELS)) {
      const places = [middleOf(route).at, route.points[4], route.points[10]];
      const choices = places.flatMap((at) => [-9, 9].map((down): [Vec, number] => [at, down]));
      this.addNote(spacing, route.wire.label, false, ...choices);
    }
  }

  /** Each choice is a point of the scene, and how many pixels below that. */
  private addNote(spacing: Spacing, text: string, component: boolean, ...choices: [Vec, number][]) {
    const width = this.widthOf(text) - 8;
    const box = spacing.claim(
      choices.map(([at, down]) => {
        const [x, y] = this.camera.project(at);
        return boxAround(x, y + down, width, 13);
      }),
    );
    if (box) this.notes.push({ text, component, box });
  }
}
