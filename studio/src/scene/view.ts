// The scene on the page. It draws only when something has changed.
import { boundsOf } from "../model/diagram";
import { complain, get, type State, sourceOf, useStudio } from "../state/store";
import { listen } from "./gestures";
import { type Hints, Overlay } from "./overlay";
import { Scenery } from "./scenery";
import { mainStage, type Stage } from "./stage";

const TILT_SECONDS = 0.35;
/** How long a model just opened may wait for the engine, so that it is drawn once and does not jump. */
const PATIENCE_MS = 300;
/** While a model is small, the floor leaves room to build on. */
const BUILDING_ROOM = { left: -8, right: 8, bottom: -4, top: 4 };

export class View {
  readonly scenery = new Scenery();
  readonly overlay: Overlay;
  readonly camera;
  hints: Hints = {};
  /** For benchmarks: how many pictures have been drawn. */
  pictures = 0;
  readonly stage: Stage;
  private readonly cleanUps: (() => void)[] = [];
  private requested = 0;
  private lastDrawn = 0;
  private solidsChanged = true;
  private diagramChanged = true;
  private cameraDrawn = -1;
  /** The camera's version when it last framed the model: until the user moves it, it may do so again. */
  private framedAt = -1;
  private wantsFit = true;
  private patientUntil: number | undefined;

  constructor(private readonly surface: HTMLElement) {
    const flat = document.createElement("canvas");
    this.stage = mainStage();
    surface.append(this.stage.renderer.domElement, flat);
    this.camera = this.stage.camera;
    this.camera.tilt = get().view === "3d" ? 1 : 0;
    this.overlay = new Overlay(flat, this.camera, this.scenery);
    this.stage.scene.add(this.scenery.group);
    this.scenery.setFrame(get().frame, false);
    this.scenery.onChange = (problem) => (problem ? complain(problem) : this.rebuild());
    const sizes = new ResizeObserver(() => {
      const [width, height, ratio] = [surface.clientWidth, surface.clientHeight, Math.min(2, devicePixelRatio)];
      if (width === 0 || height === 0) return;
      this.wantsFit ||= this.framedAt === this.camera.version;
      this.stage.resize(width, height, ratio);
      Object.assign(flat, { width: width * ratio, height: height * ratio });
      this.draw(performance.now());
    });
    sizes.observe(surface);
    listen(surface, this);
    void document.fonts
      .load('500 12px "Inter Variable"')
      .then(() => this.camera.update())
      .then(() => this.refresh());
    this.cleanUps.push(
      useStudio.subscribe((state, before) => this.follow(state, before)),
      () => sizes.disconnect(),
      () => cancelAnimationFrame(this.requested),
      () => this.scenery.group.removeFromParent(),
      () => surface.replaceChildren(),
    );
  }

  dispose() {
    for (const cleanUp of this.cleanUps) cleanUp();
  }

  /** Whether the picture is up to date. */
  get idle() {
    return this.requested === 0 && this.pictures > 0;
  }

  refresh() {
    this.requested ||= requestAnimationFrame((now) => this.draw(now));
  }

  rebuild() {
    this.diagramChanged = true;
    this.refresh();
  }

  fit() {
    this.wantsFit = true;
    this.refresh();
  }

  private follow(state: State, before: State) {
    if (state.openings !== before.openings) {
      this.scenery.forgetFiles();
      this.patientUntil = undefined;
    }
    const opened = state.openings !== before.openings || (state.model && !before.model && state.undo.length === 0);
    if (opened || state.closed !== before.closed) this.fit();
    if (state.diagram !== before.diagram) {
      this.hints = { ...this.hints, hover: state.diagram.byName.get(this.hints.hover?.name ?? "") };
      this.rebuild();
    }
    if (state.frame !== before.frame) {
      const forward = state.frame && before.frame && state.frame.time >= before.frame.time;
      this.scenery.setFrame(state.frame, Boolean(forward) && !(state.playing && state.frame?.working));
      this.solidsChanged = true;
      this.refresh();
    }
    if (state.view !== before.view || state.selection !== before.selection) this.refresh();
  }

  private draw(now: number) {
    cancelAnimationFrame(this.requested);
    this.requested = 0;
    const [state, { camera, stage }] = [get(), this];
    if (camera.width === 1) return;
    this.patientUntil ??= now + PATIENCE_MS;
    if (state.frame || state.status === "broken") this.patientUntil = 0;
    const awaited = now < this.patientUntil;
    this.surface.style.opacity = awaited ? "0" : "";
    if (awaited) return this.refresh();
    const seconds = Math.min(0.1, Math.max(0, now - this.lastDrawn) / 1000);
    this.lastDrawn = now;
    if (this.diagramChanged) {
      this.scenery.setDiagram(state.diagram, sourceOf());
      const content = boundsOf(state.diagram.blocks);
      const building = !state.file?.version && !state.file?.example;
      stage.cover(building ? union(content, BUILDING_ROOM) : content);
    }
    const tilt = state.view === "3d" ? 1 : 0;
    if (camera.tilt !== tilt) {
      this.wantsFit ||= this.framedAt === camera.version;
      camera.tilt += Math.sign(tilt - camera.tilt) * Math.min(Math.abs(tilt - camera.tilt), seconds / TILT_SECONDS);
      camera.update();
      this.refresh();
    }
    if (this.wantsFit) {
      camera.fit(stage.bounds, state.view === "3d" ? 1 : 0.95);
      this.framedAt = camera.version;
    }
    const repaint = this.solidsChanged || this.diagramChanged;
    this.solidsChanged = repaint && this.scenery.paint(seconds);
    this.scenery.setDistant(camera.distant);
    if (repaint || this.cameraDrawn !== camera.version) stage.render();
    this.overlay.draw(state, this.hints);
    [this.diagramChanged, this.wantsFit, this.cameraDrawn] = [false, false, camera.version];
    this.pictures++;
    if (this.solidsChanged) this.refresh();
  }
}

const union = (a: typeof BUILDING_ROOM, b: typeof BUILDING_ROOM) => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

/** The one on the page, for commands that concern it. */
export const shown: { view?: View } = {};
