// What the pointer does in the scene.
import type { Joining, Vec } from "../engine/messages";
import type { Block } from "../model/diagram";
import { join, moveBlocks, planJoining, snapped, toggleComponent } from "../state/commands";
import { attempt, get, select, selectedBlocks } from "../state/store";
import type { Pixel } from "./labels";
import type { Hints } from "./overlay";
import { pickBlock, pickItem, pickWire } from "./picking";
import type { View } from "./view";

interface Gesture {
  move(pixel: Pixel): void;
  end?(pixel: Pixel): void;
}

const CLICK_PIXELS = 4;
const HANDLE_PIXELS = 13;

const apart = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const blockAt = (view: View, pixel: Pixel) =>
  view.overlay.labelAt(pixel) ?? pickBlock(view.camera, view.scenery, get().diagram.blocks, pixel);

function pan(view: View, start: Pixel): Gesture {
  const held = view.camera.floorAt(...start);
  return { move: (pixel) => view.camera.drag(held, ...pixel) };
}

function orbit(view: View, start: Pixel): Gesture {
  let last = start;
  return {
    move(pixel) {
      view.camera.orbit(pixel[0] - last[0], pixel[1] - last[1]);
      last = pixel;
    },
  };
}

function selectInBox(view: View, start: Pixel): Gesture {
  const before = get().selection.blocks;
  return {
    move(pixel) {
      view.hints = { box: [start, pixel] };
      const inside = ({ position }: Block) =>
        view.camera.project(position).every((at, axis) => (at - start[axis]) * (at - pixel[axis]) <= 0);
      const names = get()
        .diagram.blocks.filter(inside)
        .map(({ name }) => name);
      select({ blocks: [...new Set([...before, ...names])] });
    },
  };
}

/** The blocks follow the pointer, and the text changes once, when they are let go. */
function carry(view: View, start: Pixel, held: Block): Gesture {
  if (!get().selection.blocks.includes(held.name)) select({ blocks: [held.name] });
  const chosen = selectedBlocks();
  const entries = new Set(chosen.map(({ declared }) => declared));
  const homes = new Map(
    get()
      .diagram.blocks.filter(({ declared }) => entries.has(declared))
      .map((block) => [block, block.position]),
  );
  const [from, home] = [view.camera.floorAt(...start), held.position];
  let [dx, dy] = [0, 0];
  const showAt = (x: number, y: number) => {
    for (const [block, at] of homes) block.position = [at[0] + x, at[1] + y, at[2]] as Vec;
    view.rebuild();
  };
  return {
    move(pixel) {
      const to = view.camera.floorAt(...pixel);
      const [x, y] = [0, 1].map((axis) => snapped(home[axis] + to[axis] - from[axis]) - home[axis]);
      if (x !== dx || y !== dy) showAt(x, y);
      [dx, dy] = [x, y];
    },
    end() {
      showAt(0, 0);
      if (dx !== 0 || dy !== 0) void attempt(() => moveBlocks(chosen, dx, dy));
    },
  };
}

function verdictOf(joining: Joining, from: Block, to: Block) {
  if (joining.kind === "refused") return joining.reason;
  if (joining.kind === "carrier") return `${from.name} carries what leaves ${to.name}`;
  if (joining.kind === "settings")
    return `Set ${[...joining.fromEdits, ...joining.toEdits].map(({ key }) => key).join(", ")}`;
  return `${from.name}${joining.fromPort && `.${joining.fromPort}`} → ${to.name}${joining.toPort && `.${joining.toPort}`}`;
}

function connect(view: View, from: Block): Gesture {
  const link: NonNullable<Hints["link"]> = { from, to: [0, 0] };
  return {
    move(pixel) {
      const under = blockAt(view, pixel);
      const target = under?.name === from.name ? undefined : under;
      link.to = pixel;
      view.hints = { link };
      if (target === link.target) return;
      Object.assign(link, { target, verdict: undefined, refused: false });
      if (!target) return;
      void attempt(async () => {
        const plan = await planJoining(from, target);
        if (link.target !== target) return;
        Object.assign(link, {
          verdict: verdictOf(plan.joining, plan.from, plan.to),
          refused: plan.joining.kind === "refused",
        });
        view.refresh();
      });
    },
    end() {
      const { target } = link;
      if (target) void attempt(() => join(from, target));
    },
  };
}

function click(view: View, pixel: Pixel, adds: boolean) {
  const [item, block] = [pickItem(view.camera, view.scenery, pixel), blockAt(view, pixel)];
  const { blocks } = get().selection;
  if (adds) {
    if (block)
      select({
        blocks: blocks.includes(block.name) ? blocks.filter((name) => name !== block.name) : [...blocks, block.name],
      });
  } else if (item !== undefined && !view.overlay.labelAt(pixel)) {
    select({ item });
  } else {
    select(block ? { blocks: [block.name] } : { wire: pickWire(view.camera, view.scenery, pixel)?.id });
  }
}

export function listen(surface: HTMLElement, view: View) {
  let pressed: { at: Pixel; begin: () => Gesture; gesture?: Gesture } | undefined;
  const pixelOf = (event: MouseEvent): Pixel => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const nearHandle = (pixel: Pixel, pixels = HANDLE_PIXELS) =>
    view.hints.hover && apart(view.overlay.handleOf(view.hints.hover), pixel) < pixels ? view.hints.hover : undefined;

  surface.onpointerdown = (event) => {
    const at = pixelOf(event);
    const [handle, block] = [nearHandle(at), blockAt(view, at)];
    const sender = handle ?? (event.altKey ? block : undefined);
    const begin = () => {
      if (event.button !== 0) return event.button === 2 && get().view === "3d" ? orbit(view, at) : pan(view, at);
      if (sender) return connect(view, sender);
      if (event.shiftKey) return selectInBox(view, at);
      return block ? carry(view, at, block) : pan(view, at);
    };
    pressed = { at, begin };
    surface.setPointerCapture(event.pointerId);
    surface.focus();
  };
  surface.onpointermove = (event) => {
    const pixel = pixelOf(event);
    if (pressed) {
      if (apart(pressed.at, pixel) > CLICK_PIXELS) pressed.gesture ??= pressed.begin();
      pressed.gesture?.move(pixel);
      return view.refresh();
    }
    const hover = nearHandle(pixel) ?? blockAt(view, pixel) ?? nearHandle(pixel, 3 * HANDLE_PIXELS);
    surface.style.cursor = nearHandle(pixel) ? "crosshair" : hover ? "pointer" : "";
    if (hover === view.hints.hover) return;
    view.hints = { hover };
    view.refresh();
  };
  surface.onpointerup = (event) => {
    const pixel = pixelOf(event);
    if (pressed?.gesture) pressed.gesture.end?.(pixel);
    else if (pressed && event.button === 0) click(view, pixel, event.shiftKey || event.ctrlKey || event.metaKey);
    pressed = undefined;
    view.hints = {};
    view.refresh();
  };
  surface.ondblclick = (event) => {
    const block = blockAt(view, pixelOf(event));
    const [x, y] = view.camera.floorAt(...pixelOf(event));
    const pad = [...view.scenery.pads].find(([, b]) => b.left < x && x < b.right && b.bottom < y && y < b.top);
    const component = block ? block.members && block.name : pad?.[0];
    if (component) toggleComponent(component);
  };
  surface.oncontextmenu = (event) => event.preventDefault();
  surface.onwheel = (event) => {
    event.preventDefault();
    view.camera.zoom(
      Math.exp(Math.max(-120, Math.min(120, event.deltaY)) / (event.ctrlKey ? 100 : 600)),
      ...pixelOf(event),
    );
    view.refresh();
  };
}
