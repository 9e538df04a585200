// Everything that the interface shows. The text is the model; the tree and the diagram follow from it.
import { create } from "zustand";
import { isCancelled, type Start } from "../engine/api";
import type { Frame } from "../engine/frame";
import type { Language, ModelInfo, Problem, TypeInfo } from "../engine/messages";
import type { Diagram } from "../model/diagram";
import type { Node } from "../text/tree";

export interface OpenFile {
  path: string;
  /** Set until an example is first saved. */
  example?: string;
  /** Of the file on disk; empty if there is none yet. */
  version: string;
  /** The text as it was opened or last saved. */
  saved: string;
  /** What was taken off on reading, to be put back on saving. */
  byteOrderMark: boolean;
  crlf: boolean;
}

export interface Selection {
  blocks: string[];
  wire?: string;
  item?: number;
}

export interface Question {
  title: string;
  text: string;
  /** The first is the default. Cancelling gives undefined. */
  choices: string[];
  /** If set, the question has a text field that starts with this. */
  input?: string;
  answer: (choice: string | undefined, input: string) => void;
}

const initial = {
  start: null as Start | null,
  language: null as Language | null,
  types: new Map<string, TypeInfo>(),
  file: null as OpenFile | null,
  /** How many times a model has been opened. */
  openings: 0,
  changedOnDisk: false,

  text: "",
  /** Null while the text is not YAML; the diagram then stays as it was. */
  root: null as Node | null,
  undo: [] as string[],
  redo: [] as string[],
  diagram: { blocks: [], wires: [], byName: new Map(), byIndex: [] } as Diagram,
  closed: new Set<string>() as ReadonlySet<string>,
  selection: { blocks: [] } as Selection,

  model: null as ModelInfo | null,
  problems: [] as Problem[],
  /** Whether the engine holds the text as it is now. */
  status: "loading" as "loading" | "ready" | "broken" | "cancelled",
  replication: 1,
  frame: null as Frame | null,
  playing: false,
  /** Seconds of the model to one on the clock. */
  speed: 60,
  /** Set while the engine has been slow to answer. */
  stuck: false,

  page: "model" as "gallery" | "model" | "experiments",
  view: "3d" as "plan" | "3d",
  textShown: false,
  snap: true,
  /** A place in the text that its pane should show. */
  reveal: null as { at: number } | null,
  notice: null as { text: string; bad: boolean } | null,
  question: null as Question | null,
};

export type State = typeof initial;
export const useStudio = create<State>(() => initial);
export const { getState: get, setState: set } = useStudio;

export const notify = (text: string) => set({ notice: { text, bad: false } });

export function complain(error: unknown) {
  if (!isCancelled(error)) set({ notice: { text: error instanceof Error ? error.message : String(error), bad: true } });
}

/** Runs a command, and shows why if it fails. */
export async function attempt(command: () => unknown) {
  try {
    await command();
  } catch (error) {
    complain(error);
  }
}

export function ask(question: Omit<Question, "answer">) {
  return new Promise<{ choice?: string; input: string }>((resolve) => {
    const answer = (choice: string | undefined, input: string) => {
      set({ question: null });
      resolve({ choice, input });
    };
    set({ question: { ...question, answer } });
  });
}

export const select = (selection: Partial<Selection>) => set({ selection: { blocks: [], ...selection } });
export const selectedBlocks = ({ selection, diagram } = get()) =>
  selection.blocks.flatMap((name) => diagram.byName.get(name) ?? []);
export const isDirty = ({ file, text } = get()) => file !== null && text !== file.saved;
export const sourceOf = ({ file, text } = get()) => ({ text, path: file?.path ?? "", example: file?.example });
