// Edits to a model's text. Each changes only its own bytes, so comments and layout stay.
import { spell, spellScalar, type Value } from "./spelling";
import { lineEnd, lineStart, type Node, nextLine, nodeAt, type Path, reparse, startOf } from "./tree";

export interface Splice {
  start: number;
  end: number;
  text: string;
}

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

export class Draft {
  constructor(
    public text: string,
    public root: Node,
  ) {}

  /** The splices must not overlap. */
  apply(splices: Splice[]) {
    let text = "";
    let done = 0;
    for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
      text += this.text.slice(done, splice.start) + splice.text;
      done = splice.end;
    }
    text += this.text.slice(done);
    const root = reparse(this.root, this.text, text);
    if (!root) throw new Error("This edit does not fit the way the file is written. Make it in the text pane.");
    this.text = text;
    this.root = root;
  }

  set(path: Path, value: Value) {
    this.apply([this.setting(path, value)]);
  }

  /** For values in different maps. */
  setAll(settings: [Path, Value][]) {
    this.apply(settings.map(([path, value]) => this.setting(path, value)));
  }

  /** Adds to the end of a list, which is made if need be. */
  append(path: Path, value: Value) {
    const list = nodeAt(this.root, path);
    if (list?.kind === "list" && list.children.length > 0) {
      this.replaceItem(
        [...path, list.children.length - 1],
        [this.sourceOf(list.children[list.children.length - 1]), value],
      );
    } else {
      const old = list && list.kind !== "list" && list.start < list.end ? [this.sourceOf(list)] : [];
      const items = [...old, value].map((item) => spell(item, true));
      this.setCollection(
        path,
        `[${items.join(", ")}]`,
        items.map((item) => `- ${item}`),
      );
    }
  }

  /** Adds an entry to a map of things, such as `elements`, on a line of its own where it can. */
  addEntry(path: Path, key: string, value: Value) {
    if (nodeAt(this.root, path)?.children.length) return this.set([...path, key], value);
    const entry = `${spellScalar(key, true)}: ${spell(value, true)}`;
    this.setCollection(path, `{${entry}}`, [entry]);
  }

  /** Puts any number of items in the place of one. */
  replaceItem(path: Path, values: Value[]) {
    const [list, item] = [nodeAt(this.root, path.slice(0, -1)), nodeAt(this.root, path)];
    if (!list || !item) return;
    if (values.length === 0) return this.remove(path);
    const [first, ...rest] = values.map((value) => spell(value, list.flow));
    const more = rest.map((text) => (list.flow ? `, ${text}` : `\n${this.indentOf(list)}- ${text}`)).join("");
    this.apply([
      { start: item.start, end: item.end, text: first },
      insertion(list.flow ? item.end : lineEnd(this.text, item.end), more),
    ]);
  }

  /** A map or list that this would leave empty goes too, unless it is `elements`. */
  remove(path: Path): void {
    const [parent, node] = [nodeAt(this.root, path.slice(0, -1)), nodeAt(this.root, path)];
    if (!parent || !node) return;
    if (parent.children.length === 1 && path.length > 1) {
      if (parent.key?.text === "elements") this.set(path.slice(0, -1), { yaml: "{}" });
      else this.remove(path.slice(0, -1));
      return;
    }
    const index = parent.children.indexOf(node);
    const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
    const line = lineStart(this.text, startOf(node));
    let [start, end] = [line, nextLine(this.text, node.end)];
    if (parent.flow || (node.key && this.text.slice(line, node.key.start).trim() !== "")) {
      [start, end] = next ? [startOf(node), startOf(next)] : [previous?.end ?? startOf(node), node.end];
    }
    this.apply([{ start, end, text: "" }]);
  }

  private sourceOf(node: Node) {
    return { yaml: this.text.slice(node.start, node.end) };
  }

  private indentOf(collection: Node) {
    return " ".repeat(collection.start - lineStart(this.text, collection.start));
  }

  private setCollection(path: Path, flow: string, lines: string[]) {
    const parent = nodeAt(this.root, path.slice(0, -1));
    if (parent?.kind !== "map" || parent.flow) return this.set(path, { yaml: flow });
    const block = lines.map((line) => `\n${this.indentOf(parent)}  ${line}`).join("");
    const old = nodeAt(this.root, path);
    const end = lineEnd(this.text, (old ?? parent).end);
    this.apply(
      old?.key
        ? [{ start: old.key.end, end: old.end, text: ":" }, insertion(end, block)]
        : [insertion(end, `\n${this.indentOf(parent)}${path.at(-1)}:${block}`)],
    );
  }

  private setting(path: Path, value: Value): Splice {
    const [parentPath, key] = [path.slice(0, -1), spellScalar(String(path.at(-1)), true)];
    const [parent, old] = [nodeAt(this.root, parentPath), nodeAt(this.root, path)];
    if (parent && old) return this.replacing(parent, old, value);
    if (parent?.kind !== "map") {
      if (path.length === 1) throw new Error("The file is not a model. Start it with `sluice: 1` in the text pane.");
      const merge = parent?.kind === "alias" ? `<<: *${parent.text}, ` : "";
      return this.setting(parentPath, { yaml: `{${merge}${key}: ${spell(value, true)}}` });
    }
    if (!parent.flow) {
      const indent = this.indentOf(parent);
      return insertion(lineEnd(this.text, parent.end), `\n${indent}${key}: ${spell(value, false, indent)}`);
    }
    const last = parent.children.at(-1);
    return insertion(last?.end ?? parent.start + 1, `${last ? ", " : ""}${key}: ${spell(value, true)}`);
  }

  private replacing(parent: Node, old: Node, value: Value): Splice {
    const commented = this.text.slice(old.end, lineEnd(this.text, old.end)).trim() !== "";
    const text = spell(value, parent.flow, old.key && !commented ? this.indentOf(parent) : undefined);
    const block = old.children.length > 0 && !old.flow;
    if (old.key && (block || old.start === old.end)) {
      return { start: old.key.end, end: old.end, text: `: ${old.anchor ? `&${old.anchor} ` : ""}${text}` };
    }
    return { start: old.start, end: old.end, text };
  }
}
