// Driving the replication on show.
import { ModelProblems } from "../engine/api";
import { type FrameHead, unpackFrame } from "../engine/frame";
import { Draft } from "../text/draft";
import { shownValue } from "../text/spelling";
import { valueAt } from "../text/tree";
import { engine, loadModel, watchEngine } from "./document";
import { complain, get, notify, set, sourceOf, useStudio } from "./store";

/** Seconds of the model to one on the clock. */
export const SPEEDS = [0.25, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 14400, 86400, 604800, 2592000, Infinity];

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const nextPaint = () => new Promise<number>(requestAnimationFrame);

/** At full speed, pictures are few so that the engine has the processor, and fewer still where drawing is slow. */
async function leaveRoomToRun() {
  const started = performance.now();
  await nextPaint();
  await nextPaint();
  await sleep(Math.min(800, Math.max(200, 8 * (performance.now() - started))));
}

/** Each command ends the one before. */
let turn = 0;

async function picture(request: object) {
  const { model } = get();
  const { head, numbers } = await watchEngine(engine.askWithNumbers<FrameHead>(request));
  const frame = unpackFrame(head, numbers);
  if (get().model === model && get().status === "ready") set({ frame });
  return frame;
}

async function command(body: (current: () => boolean) => Promise<void>, playing: boolean) {
  if (get().status !== "ready") return;
  const mine = ++turn;
  const { model } = get();
  set({ playing });
  try {
    await body(() => mine === turn && get().model === model && get().status === "ready" && get().playing === playing);
  } catch (error) {
    if (!(error instanceof ModelProblems) && get().status === "ready") set({ status: "cancelled" });
    complain(error);
  }
  if (mine === turn) set({ playing: false });
}

/** Sends a request, and shows the engine's progress until it has done. */
const travel = (request: object, playing = false, rest = () => sleep(playing ? 200 : 40)) =>
  command(async (current) => {
    let frame = await picture(request);
    while (frame.working) {
      await rest();
      if (!current()) return;
      frame = await picture({ op: "look" });
    }
  }, playing);

export const pause = () => travel({ op: "pause" });
export const step = () => travel({ op: "step", animate: true });
export const setStopped = (element: number, stopped: boolean) => travel({ op: "stop", element, stopped });

let wanted: number | null = null;

/** While the timeline is dragged, only the latest time is asked for. */
export async function seek(time: number) {
  const idle = wanted === null;
  wanted = time;
  if (!idle) return;
  await nextPaint();
  await engine.idle();
  const to = wanted;
  wanted = null;
  await travel({ op: "go", to });
}

export async function play() {
  if (get().status === "cancelled") await loadModel();
  if (get().frame?.over) await travel({ op: "go", to: 0 });
  if (get().speed === Infinity) return travel({ op: "run" }, true, leaveRoomToRun);
  return command(async (current) => {
    let before = await nextPaint();
    for (let time = get().frame?.time ?? 0; current() && !get().frame?.over; ) {
      const now = await nextPaint();
      if (!current()) return;
      const seconds = (Math.min(now - before, 250) / 1000) * get().speed;
      before = now;
      const to = time + seconds / (get().model?.secondsPerUnit ?? 1);
      time = (await picture({ op: "go", to, animate: true })).time;
    }
  }, true);
}

export const togglePlay = () => (get().playing ? pause() : play());

/** The opening of a model for which the user has picked a speed. */
let speedPickedFor = 0;

export function setSpeed(speed: number) {
  speedPickedFor = get().openings;
  const restart = get().playing && (speed === Infinity || get().speed === Infinity);
  set({ speed });
  if (restart) void play();
}

/** `goal` is a time as the model would write it, or else a condition. */
export async function runTo(goal: string) {
  const { text, root, frame, model } = get();
  if (!root || /^[\d.:\sT-]+(e\d+\s*)?(s|min|h|d)?$/.test(goal)) return travel({ op: "go", to: goal }, true);
  // The engine finds the instant in a variant of the model that stops there.
  const draft = new Draft(text, root);
  const own = shownValue(valueAt(root, ["run", "stop_when"]));
  draft.set(["run", "stop_when"], `${own && `(${own}) or `}(now > ${frame?.time ?? 0} and (${goal}))`);
  await travel({ op: "search", source: { ...sourceOf(), text: draft.text } }, true);
  if (get().frame?.over && get().model === model) notify("The run reached its end.");
}

/** A speed at which a few things happen each second. */
async function chooseSpeed() {
  const { model } = get();
  const { pace } = await engine.ask<{ pace: number | null }>({ op: "pace" });
  const wish = (pace || (model?.until ?? 60) / 60) * (model?.secondsPerUnit ?? 1);
  // Travel takes many seconds and few events, and is the thing to watch.
  const travels = model?.elements.some(({ moves, tracks }) => moves || tracks.length > 0);
  const miss = (speed: number) => Math.abs(Math.log(speed / (travels ? wish / 10 : wish)));
  if (speedPickedFor === get().openings) return;
  set({ speed: SPEEDS.reduce((best, speed) => (miss(speed) < miss(best) ? speed : best)) });
}

useStudio.subscribe((state, before) => {
  if (state.status !== "ready" || before.status === "ready") return;
  void travel({ op: "go", to: 0 });
  if (speedPickedFor !== state.openings) chooseSpeed().catch(complain);
});
