// What is drawn flat over the scene: names, counts, small charts, the selection and the gesture under way.
import { Vector3 } from "three";
import { type Frame, readingOf, STRIDE } from "../engine/frame";
import type { Vec } from "../engine/messages";
import { formatNumber } from "../format";
import { type Block, boundsOf } from "../model/diagram";
import type { State } from "../state/store";
import type { Camera } from "./camera";
import { css, namedColor } from "./colors";
import { eulerOf } from "./painter";
import { middleOf } from "./routes";
import type { Pose, Scenery } from "./scenery";

export type Pixel = [number, number];

/** What the pointer is doing. */
export interface Hints {
  hover?: Block;
  box?: [Pixel, Pixel];
  link?: { from: Block; to: Pixel; target?: Block; verdict?: string; refused?: boolean };
}

interface Label {
  name: string;
  block: Block;
  x: number;
  y: number;
  width: number;
}

const ACCENT = "#2563eb";
const DANGER = "#e5484d";
const FONT = '500 11.5px "Inter Variable", sans-serif';
const LEAST_PIXELS_PER_METRE = 7;
const MOST_LABELS = 150;

const toWorld = ({ position, rotation }: Pose, local: Vec) =>
  new Vector3(...local)
    .applyEuler(eulerOf(rotation))
    .add(new Vector3(...position))
    .toArray();

export class Overlay {
  private readonly context: CanvasRenderingContext2D;
  private labels: Label[] = [];
  private laidOut: unknown[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly scenery: Scenery,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  /** Where a connection is dragged from. */
  handleOf(block: Block): Pixel {
    const corners = this.outlineOf(block);
    return [Math.max(...corners.map(([x]) => x)) + 4, corners.reduce((sum, [, y]) => sum + y, 0) / corners.length];
  }

  /** A label picks its element even when items cover that. */
  labelAt([x, y]: Pixel) {
    const shown = this.camera.pixelsPerMetre >= LEAST_PIXELS_PER_METRE ? this.labels : [];
    return shown.find((label) => Math.abs(label.y - y) < 9 && 2 * Math.abs(label.x - x) < label.width + 18)?.block;
  }

  draw(state: State, hints: Hints) {
    const { context, camera } = this;
    const scale = this.canvas.width / camera.width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    Object.assign(context, { font: FONT, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.drawTrouble(state);
    this.drawSelection(state, hints);
    if (camera.pixelsPerMetre >= LEAST_PIXELS_PER_METRE) {
      this.drawNotes(state);
      if (state.frame) this.drawTrends(state, state.frame);
      this.drawLabels(state);
    }
    this.drawHints(hints);
  }

  private outlineOf(block: Block): Pixel[] {
    const around = (x: number[], y: number[]) => [0, 1, 3, 2].map((n): Vec => [x[n & 1], y[n >> 1], 0]);
    if (block.info?.tracks.length) {
      const { left, right, bottom, top } = boundsOf([block]);
      return around([left, right], [bottom, top]).map((corner) => this.camera.project(corner));
    }
    const [dx, dy] = [block.size[0] / 2 + 0.18, block.size[1] / 2 + 0.18];
    return around([-dx, dx], [-dy, dy]).map((corner) =>
      this.camera.project(toWorld(this.scenery.poseOf(block), corner)),
    );
  }

  private stroke(points: Pixel[], color: string, width: number, fill?: string) {
    const { context } = this;
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    if (fill) {
      context.closePath();
      context.fillStyle = fill;
      context.fill();
    }
    Object.assign(context, { strokeStyle: color, lineWidth: width });
    context.stroke();
  }

  private pill(text: string, x: number, y: number, ground: string, ink: string, width = this.widthOf(text)) {
    const { context } = this;
    context.fillStyle = ground;
    context.beginPath();
    context.roundRect(x - width / 2, y - 9, width, 18, 9);
    context.fill();
    context.fillStyle = ink;
    context.fillText(text, x, y + 0.5);
  }

  private widthOf(text: string) {
    return Math.max(18, this.context.measureText(text).width + 12);
  }

  /** The elements that a failure names, and the connections among them: for a deadlock, its cycle. */
  private drawTrouble({ frame, diagram, model }: State) {
    if (!frame?.failure || !model) return;
    const names = new Set(frame.failure.elements);
    const blocks = new Set(
      model.elements.flatMap(({ name }, index) => (names.has(name) && diagram.byIndex[index]) || []),
    );
    for (const block of blocks) this.stroke(this.outlineOf(block), DANGER, 2.5, "#e5484d30");
    for (const { wire, points } of this.scenery.routes) {
      if (blocks.has(wire.from) && blocks.has(wire.to))
        this.stroke(
          points.map((at) => this.camera.project(at)),
          DANGER,
          4,
        );
    }
  }

  private drawSelection({ selection, diagram }: State, { hover }: Hints) {
    if (hover) this.stroke(this.outlineOf(hover), "#2563eb70", 1.5, "#0000");
    for (const name of selection.blocks) {
      const block = diagram.byName.get(name);
      if (block) this.stroke(this.outlineOf(block), ACCENT, 2, "#2563eb10");
    }
    const route = selection.wire && this.scenery.routes.find(({ wire }) => wire.id === selection.wire);
    if (route)
      this.stroke(
        route.points.map((at) => this.camera.project(at)),
        ACCENT,
        4,
      );
    const sprite = this.scenery.items.sprites.get(selection.item ?? -1);
    if (sprite) {
      const [x, y] = this.camera.project(sprite.place);
      const radius = Math.max(9, sprite.length * this.camera.pixelsPerMetre * 0.85);
      Object.assign(this.context, { strokeStyle: ACCENT, lineWidth: 2.5 });
      this.context.beginPath();
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
      this.context.stroke();
      this.pill(`item ${selection.item}`, x, y - radius - 12, ACCENT, "#fff");
    }
  }

  private drawNotes({ diagram }: State) {
    const { context, camera, scenery } = this;
    const write = (text: string, at: Vec, color: string, up = 0) => {
      const [x, y] = camera.project(at);
      Object.assign(context, { fillStyle: color, strokeStyle: "#f8f9fcdd", lineWidth: 3 });
      context.strokeText(text, x, y - up);
      context.fillText(text, x, y - up);
    };
    if (camera.pixelsPerMetre >= 16) {
      for (const route of scenery.routes)
        if (route.wire.label && (route.wire.carries === "items" || camera.pixelsPerMetre >= 32))
          write(route.wire.label, middleOf(route).at, "#64748b", 9);
    }
    for (const [name, { left, right, bottom }] of scenery.pads)
      write(name, [(left + right) / 2, bottom, 0], ACCENT, -9);
    for (const { element, marks, error } of scenery.drawings.values()) {
      const block = diagram.byIndex[element];
      if (!block) continue;
      if (error) write(`on_draw: ${error}`, block.position, DANGER, 40);
      for (const { kind, text, at, color } of marks) {
        if (kind === "text") write(text, toWorld(scenery.poseOf(block), at), css(namedColor(color) ?? 0x1e293b));
      }
    }
  }

  private drawTrends({ diagram }: State, { trends }: Frame) {
    const [width, height] = [
      Math.min(120, this.camera.pixelsPerMetre * 3.4),
      Math.min(36, this.camera.pixelsPerMetre * 0.95),
    ];
    for (let at = 0; width > 36 && at < trends.length; at += STRIDE.trends) {
      const block = diagram.byIndex[trends[at]];
      if (!block?.info) continue;
      const [x, y] = this.camera.project([
        block.position[0],
        block.position[1],
        block.position[2] + block.size[2] + 0.4,
      ]);
      const bottom = Math.min(y, ...this.outlineOf(block).map((corner) => corner[1])) - 10;
      const left = x - width / 2;
      this.context.fillStyle = "#ffffffee";
      this.context.beginPath();
      this.context.roundRect(left - 5, bottom - height - 5, width + 10, height + 10, 6);
      this.context.fill();
      Object.assign(this.context, { strokeStyle: "#dbe1ea", lineWidth: 1 }).stroke();
      const shares = Array.from(trends.subarray(at + 1, at + STRIDE.trends));
      const line = shares.map(
        (share, step): Pixel => [left + (step * width) / (shares.length - 1), bottom - (share || 0) * height],
      );
      this.stroke([[left, bottom], ...line, [left + width, bottom]], "#0000", 1, "#35a7ee38");
      this.stroke(line, "#1687d1", 1.25);
    }
  }

  private labelFor(block: Block): Label {
    const corners = block.info?.tracks.length ? [this.camera.project(this.footOfTrack(block))] : this.outlineOf(block);
    const mean = (axis: number) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
    const lowest = Math.max(...corners.map(([, y]) => y));
    // From afar, a component's name stands for those of its members.
    const inner = this.camera.pixelsPerMetre < 26 ? "" : block.name.slice(block.group.length + 1);
    const name = block.group ? inner : block.name;
    return { block, name, x: mean(0), y: lowest + 7, width: name ? this.widthOf(name) : 2 };
  }

  private footOfTrack(block: Block): Vec {
    const { left, right, bottom } = boundsOf([block]);
    return [(left + right) / 2, bottom - 0.2, 0];
  }

  /** Labels that would cover one another are left out. */
  private layOutLabels(blocks: Block[]) {
    const { width, height } = this.camera;
    this.labels = [];
    for (const block of blocks) {
      const [x, y] = this.camera.project(block.position);
      if (x < -50 || y < -50 || x > width + 50 || y > height + 50 || block.info?.moves) continue;
      if (block.info?.tracks.some(({ kind }) => kind !== "belt")) continue;
      const label = this.labelFor(block);
      const covers = (other: Label) =>
        Math.abs(other.y - label.y) < 17 && 2 * Math.abs(other.x - label.x) < other.width + label.width;
      if (!this.labels.some(covers) && this.labels.push(label) === MOST_LABELS) break;
    }
  }

  private drawLabels({ diagram, frame }: State) {
    const key = [this.camera.version, this.scenery.routes];
    if (key.some((part, index) => part !== this.laidOut[index])) this.layOutLabels(diagram.blocks);
    this.laidOut = key;
    for (const { block, name, x, y, width } of this.labels) {
      const badge = badgeOf(block, frame);
      const extra = badge ? this.widthOf(badge) : 0;
      if (!name && !(badge && block.type?.traits.buffers)) continue;
      this.pill("", x, y, "#ffffffe0", "#0000", width + Math.max(0, extra - 2));
      this.context.fillStyle = "#1e293b";
      this.context.fillText(name, x - Math.max(0, extra - 2) / 2, y + 0.5);
      if (badge) this.pill(badge, x + width / 2 - 1, y, "#273142", "#fff", extra);
    }
  }

  private drawHints({ hover, box, link }: Hints) {
    if (box) {
      const [[x0, y0], [x1, y1]] = box;
      this.stroke([box[0], [x1, y0], box[1], [x0, y1]], ACCENT, 1, "#2563eb14");
    } else if (link) {
      const color = link.refused ? DANGER : ACCENT;
      if (link.target) this.stroke(this.outlineOf(link.target), color, 2, `${color}18`);
      this.stroke([this.handleOf(link.from), link.to], color, 2.5);
      const width = this.widthOf(link.verdict ?? "");
      const x = Math.max(width / 2, Math.min(link.to[0], this.camera.width - width / 2));
      if (link.verdict) this.pill(link.verdict, x, link.to[1] - 26, color, "#fff");
    } else if (hover) {
      const [x, y] = this.handleOf(hover);
      this.pill("", x, y, ACCENT, "#fff");
      this.stroke(
        [
          [x - 2, y - 4],
          [x + 2.5, y],
          [x - 2, y + 4],
        ],
        "#fff",
        2,
      );
    }
  }
}

function badgeOf(block: Block, frame: Frame | null) {
  const holders = block.members?.filter((index) => frame && readingOf(frame, index).value > 0);
  const value =
    holders?.reduce((sum, index) => sum + readingOf(frame, index).value, 0) ?? readingOf(frame, block.index).value;
  return Number.isFinite(value) && value !== 0 ? formatNumber(value, 3) : "";
}
