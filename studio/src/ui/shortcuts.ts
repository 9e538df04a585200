import { shown } from "../scene/view";
import { copySelection, paste } from "../state/clipboard";
import { deleteSelection, mirrorSelection, moveBlocks, rotateSelection } from "../state/commands";
import { redo, undo } from "../state/document";
import { save } from "../state/files";
import { seek, step, togglePlay } from "../state/player";
import { attempt, get, select, selectedBlocks, set } from "../state/store";

const nudge = (dx: number, dy: number) => () => moveBlocks(selectedBlocks(), dx, dy);

/** Saving first takes in what is being typed into a form. */
const saving = (underNewName: boolean) => () => {
  if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
  return save(underNewName);
};

const ANYWHERE: Record<string, () => unknown> = { "ctrl+s": saving(false), "ctrl+shift+s": saving(true) };

const IN_THE_SCENE: Record<string, () => unknown> = {
  "ctrl+z": undo,
  "ctrl+y": redo,
  "ctrl+shift+z": redo,
  "ctrl+a": () => select({ blocks: get().diagram.blocks.map(({ name }) => name) }),
  "ctrl+d": () => paste(copySelection()),
  escape: () => select({}),
  delete: deleteSelection,
  backspace: deleteSelection,
  arrowleft: nudge(-0.5, 0),
  arrowright: nudge(0.5, 0),
  arrowup: nudge(0, 0.5),
  arrowdown: nudge(0, -0.5),
  r: () => rotateSelection(),
  "shift+r": () => rotateSelection(true),
  m: () => mirrorSelection("x"),
  "shift+m": () => mirrorSelection("y"),
  f: () => shown.view?.fit(),
  g: () => set({ snap: !get().snap }),
  t: () => set({ textShown: !get().textShown }),
  v: () => set({ view: get().view === "3d" ? "plan" : "3d" }),
  " ": togglePlay,
  ".": step,
  home: () => seek(0),
};

function concernsScene({ target }: Event) {
  const typing = target instanceof Element && target.closest("input:not([type=range]), textarea, select, .cm-editor");
  return get().page === "model" && !get().question && !typing;
}

export function listenForKeys() {
  const listening = new AbortController();
  const { signal } = listening;
  const onKey = (event: KeyboardEvent) => {
    const keys = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
    const own =
      event.target instanceof HTMLButtonElement ? /^ $/ : event.target instanceof HTMLInputElement ? /^arrow/ : /^$/;
    const command = ANYWHERE[keys] ?? (concernsScene(event) && !own.test(keys) ? IN_THE_SCENE[keys] : undefined);
    if (!command || event.altKey || get().question) return;
    event.preventDefault();
    void attempt(command);
  };
  const onCopy = (event: ClipboardEvent) => {
    const text = concernsScene(event) && getSelection()?.isCollapsed !== false && copySelection();
    if (!text) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (event.type === "cut") void attempt(deleteSelection);
  };
  const onPaste = (event: ClipboardEvent) => {
    if (concernsScene(event)) void attempt(() => paste(event.clipboardData?.getData("text/plain") ?? ""));
  };
  addEventListener("keydown", onKey, { signal });
  document.addEventListener("copy", onCopy, { signal });
  document.addEventListener("cut", onCopy, { signal });
  document.addEventListener("paste", onPaste, { signal });
  return () => listening.abort();
}
