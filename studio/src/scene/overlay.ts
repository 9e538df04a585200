// What is drawn flat over the scene: names, counts, small charts, the selection and the gesture under way.
import { type Frame, STRIDE } from "../engine/frame";
import type { Block, Diagram } from "../model/diagram";
import { tiedPairs } from "../model/ties";
import type { State } from "../state/store";
import type { Camera } from "./camera";
import { css, namedColor } from "./colors";
import { badgeOf, Labels, outlineOf, type Pixel } from "./labels";
import { type Scenery, toWorld } from "./scenery";

/** What the pointer is doing. */
export interface Hints {
  hover?: Block;
  box?: [Pixel, Pixel];
  link?: { from: Block; to: Pixel; target?: Block; verdict?: string; refused?: boolean };
}

const ACCENT = "#2563eb";
const DANGER = "#e5484d";
const TIE = "#e65c80";
const FONT = '500 11.5px "Inter Variable", sans-serif';

export class Overlay {
  private readonly context: CanvasRenderingContext2D;
  readonly labels: Labels;
  private readonly ties = new WeakMap<Diagram, [Block, Block][]>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly scenery: Scenery,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.labels = new Labels(camera, scenery, (text) => this.widthOf(text));
  }

  /** Where a connection is dragged from. */
  handleOf(block: Block): Pixel {
    const corners = this.outlineOf(block);
    return [Math.max(...corners.map(([x]) => x)) + 4, corners.reduce((sum, [, y]) => sum + y, 0) / corners.length];
  }

  /** A label picks its element even when items cover that. */
  labelAt([x, y]: Pixel) {
    const shown = this.camera.distant ? [] : this.labels.names;
    return shown.find(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom)?.block;
  }

  draw(state: State, hints: Hints) {
    const { context, camera } = this;
    // From afar there is often nothing to write, and even clearing costs a copy of the whole canvas.
    const { blocks, wire, item } = state.selection;
    const marked = blocks.length > 0 || wire || item !== undefined || state.frame?.failure;
    const blank = camera.distant && !marked && !Object.values(hints).some(Boolean);
    this.canvas.hidden = blank;
    if (blank) return;
    const scale = this.canvas.width / camera.width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    Object.assign(context, { font: FONT, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.drawTrouble(state);
    this.drawTies(state, hints);
    this.drawSelection(state, hints);
    if (!camera.distant) {
      this.labels.update(state.diagram, state.frame);
      this.drawNotes(state);
      if (state.frame) this.drawTrends(state.frame);
      this.drawLabels(state.frame);
    }
    this.drawHints(hints);
  }

  private outlineOf(block: Block): Pixel[] {
    return outlineOf(block, this.camera, this.scenery);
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

  /** Dotted lines from what is selected or pointed at to the resources and movers that it has to do with. */
  private drawTies({ root, diagram, selection }: State, { hover }: Hints) {
    const chosen = hover ?? (selection.blocks.length === 1 && diagram.byName.get(selection.blocks[0]));
    if (!root || !chosen) return;
    const pairs = this.ties.get(diagram) ?? tiedPairs(root, diagram);
    this.ties.set(diagram, pairs);
    this.context.setLineDash([3, 4]);
    for (const pair of pairs.filter((each) => each.includes(chosen))) {
      const ends = pair.map((block) => this.camera.project(this.scenery.poseOf(block).position));
      this.stroke(ends, TIE, 2);
    }
    this.context.setLineDash([]);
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
    const sprite = selection.item !== undefined && this.scenery.items.locate(selection.item);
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
    const write = (text: string, [x, y]: Pixel, color: string, up = 0) => {
      Object.assign(context, { fillStyle: color, strokeStyle: "#f8f9fcdd", lineWidth: 3 });
      context.strokeText(text, x, y - up);
      context.fillText(text, x, y - up);
    };
    for (const { text, component, box } of this.labels.notes) {
      write(text, [(box.left + box.right) / 2, (box.top + box.bottom) / 2], component ? ACCENT : "#64748b");
    }
    for (const { element, marks, error } of scenery.drawings.values()) {
      const block = diagram.byIndex[element];
      if (!block) continue;
      if (error) write(`on_draw: ${error}`, camera.project(block.position), DANGER, 40);
      for (const { kind, text, at, color } of marks) {
        if (kind === "text")
          write(text, camera.project(toWorld(scenery.poseOf(block), at)), css(namedColor(color) ?? 0x1e293b));
      }
    }
  }

  private drawTrends({ trends }: Frame) {
    for (let at = 0; at < trends.length; at += STRIDE.trends) {
      const box = this.labels.charts.get(trends[at]);
      if (!box) continue;
      const [left, bottom] = [box.left + 6, box.bottom - 6];
      const [width, height] = [box.right - 6 - left, bottom - box.top - 6];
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

  private drawLabels(frame: Frame | null) {
    for (const { block, name, width, box } of this.labels.names) {
      const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
      const badge = badgeOf(block, frame);
      const extra = badge ? this.widthOf(badge) : 0;
      if (!name && !badge) continue;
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
