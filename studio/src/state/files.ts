// Opening and saving. The file on disk is replaced only if it is the version that was read, or the user says so.
import { download } from "../download";
import { getFile, getStart, putFile } from "../engine/api";
import type { Language } from "../engine/messages";
import { parse } from "../text/tree";
import { engine, layout, loadModel, redraw, replaceText, typesOf } from "./document";
import { ask, get, isDirty, notify, type OpenFile, set, useStudio } from "./store";

const EMPTY_MODEL = "sluice: 1\nname: New model\ntime_unit: min\n\nrun:\n  until: 8 h\n\nelements: {}\n";
const DRAFT_KEY = "sluice-draft";
const DRAFT_DELAY_MS = 500;
const BYTE_ORDER_MARK = "\uFEFF";

function decode(path: string, { bytes, version }: { bytes: ArrayBuffer; version: string }): OpenFile {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it as UTF-8 in your editor.`);
  }
  const byteOrderMark = text.startsWith(BYTE_ORDER_MARK);
  const crlf = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
  const saved = (crlf ? text.replaceAll("\r\n", "\n") : text).slice(byteOrderMark ? 1 : 0);
  return { path, version, saved, byteOrderMark, crlf };
}

const encode = (file: OpenFile, text: string) =>
  (file.byteOrderMark ? BYTE_ORDER_MARK : "") + (file.crlf ? text.replaceAll("\n", "\r\n") : text);

function open(file: OpenFile, text = file.saved) {
  layout.forget();
  const undo = text === file.saved ? [] : [file.saved];
  const fresh = { undo, redo: [], selection: { blocks: [] }, closed: new Set<string>(), problems: [] };
  const diagram = useStudio.getInitialState().diagram;
  set({ ...fresh, diagram, model: null, frame: null, replication: 1, changedOnDisk: false });
  redraw({ file, text, root: parse(text), page: "model", openings: get().openings + 1 });
  return loadModel();
}

async function mayLeave() {
  if (!isDirty()) return true;
  const text = `${get().file?.path} has changes that are not saved.`;
  const { choice } = await ask({ title: "Save your changes?", text, choices: ["Save", "Discard"] });
  return choice === "Discard" || (choice === "Save" && (await save()));
}

async function openUnsaved(path: string, saved: string, example?: string) {
  if (await mayLeave()) await open({ path, example, version: "", saved, byteOrderMark: false, crlf: false });
}

export async function openModel(path: string) {
  if (!(await mayLeave())) return;
  const found = await getFile(path);
  if (!found.version) throw new Error(`${path} is no longer there.`);
  await open(decode(path, found));
}

export async function openExample(name: string) {
  const example = get().start?.examples.find((each) => each.name === name);
  if (example) await openUnsaved(example.path, example.text, name);
}

export async function newModel() {
  await openUnsaved("model.yaml", EMPTY_MODEL);
  set({ view: "plan" });
}

export async function showGallery() {
  set({ page: "gallery", playing: false });
  set({ start: await getStart() });
}

/** Gives whether it was saved. */
export async function save(underNewName = false): Promise<boolean> {
  const { file, text, start } = get();
  if (!file) return false;
  let { path, version } = file;
  if (underNewName || !version) {
    const where = `It goes into the folder ${start?.folder}.`;
    const { choice, input } = await ask({ title: "Save the model", text: where, choices: ["Save"], input: path });
    if (!choice || !input.trim()) return false;
    path = /\.ya?ml$/i.test(input.trim()) ? input.trim() : `${input.trim()}.yaml`;
    if (path !== file.path) version = "";
  }
  try {
    const written = await putFile(path, encode(file, text), version, file.example);
    if (written === null) return await settleClash(file, text, path, version !== "");
    return markSaved({ ...file, path, version: written, saved: text });
  } catch (error) {
    const question = { title: `${path} cannot be saved`, text: (error as Error).message, choices: ["Download a copy"] };
    if ((await ask(question)).choice) download(path.replace(/^.*\//, ""), encode(file, get().text), "text/yaml");
    return false;
  }
}

function markSaved(file: OpenFile) {
  const moved = file.path !== get().file?.path;
  set({ file: { ...file, example: undefined }, changedOnDisk: false });
  notify(`Saved ${file.path}`);
  if (moved) void loadModel();
  return true;
}

async function settleClash(file: OpenFile, text: string, path: string, changed: boolean): Promise<boolean> {
  const theirs = await getFile(path);
  const { choice } = await ask({
    title: changed ? `${path} has changed on disk` : `${path} already exists`,
    text: "Replacing it loses what is in that file now.",
    choices: ["Save under another name", "Replace it"],
  });
  if (choice !== "Replace it") return choice !== undefined && save(true);
  const version = await putFile(path, encode(file, text), theirs.version);
  return version === null ? settleClash(file, text, path, true) : markSaved({ ...file, path, version, saved: text });
}

/** Takes in a change made on disk, as a step that can be undone. Unsaved work stays unless `force` is set. */
export async function followDisk(force = false) {
  const { file } = get();
  if (!file?.version) return;
  const found = await getFile(file.path, file.version);
  if (get().file !== file || !found.version || found.version === file.version) return;
  if (isDirty() && !force) return set({ changedOnDisk: true });
  const fresh = decode(file.path, found);
  set({ file: fresh, changedOnDisk: false });
  replaceText(fresh.saved);
}

/** The open model and its unsaved work outlive a reload of the page, and a crash of its tab. */
function keepDraft() {
  const { file, text, page } = get();
  sessionStorage.removeItem(DRAFT_KEY);
  try {
    if (file && (isDirty() || page !== "gallery")) sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ file, text }));
  } catch {
    // It is too large for the browser to keep. Leaving the page still asks first.
  }
}

function keepDrafts() {
  let timer = 0;
  addEventListener("pagehide", keepDraft);
  useStudio.subscribe(({ file, text }, before) => {
    if (file === before.file && text === before.text) return;
    clearTimeout(timer);
    timer = window.setTimeout(keepDraft, DRAFT_DELAY_MS);
  });
}

export async function begin() {
  const [start, language] = await Promise.all([getStart(), engine.ask<Language>({ op: "language" })]);
  const draft = sessionStorage.getItem(DRAFT_KEY);
  const example = new URLSearchParams(location.search).get("example");
  set({ start, language, types: typesOf(language, null), page: draft || example || start.model ? "model" : "gallery" });
  keepDrafts();
  addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
  setInterval(() => document.hidden || followDisk().catch(() => {}), 1500);
  if (draft) {
    const { file, text } = JSON.parse(draft);
    await open(file, text);
    await followDisk();
  } else if (example) {
    await openExample(example);
  } else if (start.model) {
    await openModel(start.model);
  }
}
