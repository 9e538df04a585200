// Changing the text, with undo, and keeping the diagram and the engine in step with it.
import { Engine, isCancelled, ModelProblems } from "../engine/api";
import type { Language, ModelInfo, Problem } from "../engine/messages";
import { buildDiagram } from "../model/diagram";
import { Layout } from "../model/layout";
import { readOutline } from "../model/outline";
import { Draft } from "../text/draft";
import { spellFlow } from "../text/spelling";
import { reparse, valueAt } from "../text/tree";
import { get, type State, set, sourceOf } from "./store";

const MOST_UNDO = 300;
const TYPING_PAUSE_MS = 700;
const STUCK_MS = 2500;

/** Holds the model on show. */
export const engine = new Engine();
export const layout = new Layout();

let lastTyped = 0;
let loadTimer = 0;
let loads = 0;

/** Sets `changes`, with the diagram that follows from them. */
export function redraw(changes: Partial<State> = {}) {
  const state = { ...get(), ...changes };
  if (!state.root) return set(changes);
  const diagram = buildDiagram(readOutline(state.root), state);
  layout.place(diagram);
  set({ ...changes, diagram });
}

export const typesOf = (language: Language | null, model: ModelInfo | null) =>
  new Map([...(language?.types ?? []), ...(model?.types ?? [])].map((type) => [type.name, type]));

/** Offers to cancel if the engine takes long over `work`. */
export async function watchEngine<Result>(work: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => set({ stuck: true }), STUCK_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (get().stuck) set({ stuck: false });
  }
}

export function cancelEngine() {
  engine.end();
  set({ status: "cancelled", playing: false, frame: null });
}

/** The palette and the forms need these even while the model has mistakes, so they come from an empty one. */
async function learnPluginTypes() {
  const plugins = valueAt(get().root, ["plugins"]);
  if (!plugins) return;
  const text = `sluice: 1\nplugins: ${spellFlow(plugins)}\nelements: {end: {type: sink}}\n`;
  const reply = await engine.ask<{ model: ModelInfo }>({ op: "load", source: { ...sourceOf(), text } }).catch(() => {});
  if (reply) redraw({ types: typesOf(get().language, reply.model) });
}

export async function loadModel() {
  clearTimeout(loadTimer);
  const turn = ++loads;
  const request = { op: "load", source: sourceOf(), replication: get().replication };
  if (get().stuck) engine.end();
  set({ status: "loading", playing: false });
  try {
    const { model, problems } = await watchEngine(engine.ask<{ model: ModelInfo; problems: Problem[] }>(request));
    if (turn !== loads) return;
    if (!get().model) layout.forget();
    redraw({ model, problems, types: typesOf(get().language, model), status: "ready", frame: null });
  } catch (error) {
    if (turn !== loads || isCancelled(error)) return;
    const whole = { file: "", line: 0, column: 0, length: 0, message: (error as Error).message, hint: "" };
    const problems = error instanceof ModelProblems ? error.problems : [{ ...whole, warning: false }];
    set({ problems, status: "broken", frame: null });
    if (error instanceof ModelProblems) await learnPluginTypes();
  }
}

function show(changes: Partial<State> & { text: string }, delay = 30) {
  const root = changes.root ?? reparse(get().root, get().text, changes.text);
  redraw({ ...changes, root, status: "loading", playing: false });
  loads++;
  clearTimeout(loadTimer);
  loadTimer = window.setTimeout(loadModel, delay);
}

const withUndo = () => ({ undo: [...get().undo.slice(-MOST_UNDO), get().text], redo: [] });

export function replaceText(text: string) {
  lastTyped = 0;
  if (text !== get().text) show({ text, ...withUndo() });
}

/** A burst of typing is one step to undo. */
export function typeText(text: string) {
  show({ text, ...(Date.now() - lastTyped > TYPING_PAUSE_MS ? withUndo() : {}) }, 250);
  lastTyped = Date.now();
}

/** One step to undo. Nothing changes if `change` throws. */
export function edit(change: (draft: Draft) => void) {
  const { text, root } = get();
  if (!root) throw new Error("The text is not valid YAML. Mend it in the text pane first.");
  const draft = new Draft(text, root);
  change(draft);
  lastTyped = 0;
  if (draft.text !== text) show({ text: draft.text, root: draft.root, ...withUndo() });
}

function travel(from: "undo" | "redo", to: "undo" | "redo") {
  const state = get();
  const text = state[from].at(-1);
  lastTyped = 0;
  if (text !== undefined) show({ text, [from]: state[from].slice(0, -1), [to]: [...state[to], state.text] });
}

export const undo = () => travel("undo", "redo");
export const redo = () => travel("redo", "undo");
