// What the text pane offers: keys and choices from the declarations, and names in scripts.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Property } from "../engine/messages";
import { keysAt } from "../model/outline";
import { get } from "../state/store";

const FIGURES = ["content", "entered", "exited", "capacity", "empty", "full", "state"];

/** The keys that lead to the cursor, the type of the element that it is in, and the key whose value it is in. */
function surroundings({ state, pos }: CompletionContext) {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const path: string[] = [];
  let type: string | undefined;
  // The text is seldom valid while it is typed, so indentation says more than a parser can.
  let indent = /^[\s-]*/.exec(before)?.[0].length ?? 0;
  for (let number = line.number - 1; number > 0 && indent > 0; number--) {
    const [, space, key, value] = /^([\s-]*)(\w+):\s*([\w.]*)/.exec(state.doc.line(number).text) ?? [];
    if (key === "type" && space.length === indent) type ??= value;
    if (key && space.length < indent) [indent] = [space.length, path.unshift(key)];
  }
  const open = /^[\s-]*(?:(\w+):\s*)?\{(?:.*,)?\s*([^,]*)$/.exec(before);
  const rest = open ? open[2] : before.replace(/^[\s-]*/, "");
  if (open?.[1]) path.push(open[1]);
  if (open) type = /\btype:\s*([\w.]+)/.exec(line.text)?.[1] ?? type;
  return { path, type, key: /^(\w+):/.exec(rest)?.[1], bare: /^\w*$/.test(rest), inMap: open !== null };
}

function propertiesAt(path: string[], type: string | undefined): Property[] {
  const { language, types } = get();
  if (!language) return [];
  const element = path.lastIndexOf("elements");
  if (path.at(-1) === "connect") return [...Object.values(language.connection).flat()];
  const inElement = element >= 0 && path.length > element + 1;
  const start = inElement ? [...language.element, ...(types.get(type ?? "")?.properties ?? [])] : language.file;
  return (inElement ? path.slice(element + 2) : path).reduce(
    (list, key) => list.find(({ name }) => name === key)?.fields ?? [],
    start,
  );
}

let declaredNames: Completion[] = [];

function scriptNames(): Completion[] {
  const { root, language } = get();
  const kinds = { elements: "class", parameters: "constant", variables: "variable", profiles: "variable" };
  if (root)
    declaredNames = Object.entries(kinds).flatMap(([key, type]) =>
      keysAt(root, [key]).map((label) => ({ label, type, boost: 1 })),
    );
  const functions = (language?.functions ?? []).map(({ name, signature, help }) => ({
    label: name,
    type: "function",
    detail: signature.slice(name.length),
    info: help,
  }));
  return [...declaredNames, ...functions, ...["now", "item", "self"].map((label) => ({ label, type: "keyword" }))];
}

export function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\w.]*/);
  if (!word || (word.from === word.to && !context.explicit)) return null;
  if (syntaxTree(context.state).resolveInner(context.pos, -1).name === "Comment") return null;
  const { path, type, key, bare, inMap } = surroundings(context);
  const { types, diagram, root } = get();
  const properties = propertiesAt(path, type);
  const offer = (options: Completion[], from = word.from) => ({ from, options, validFor: /^\w*$/ });

  const dot = word.text.lastIndexOf(".");
  const owner = diagram.byName.get(word.text.slice(0, dot))?.type;
  if (dot > 0) {
    const members =
      path.at(-1) === "connect" && key !== "when"
        ? owner?.ports.map(({ name }) => name)
        : path[0] === "outputs"
          ? owner?.results
          : owner && FIGURES;
    return offer(
      (members ?? []).map((label) => ({ label, type: "property" })),
      word.from + dot + 1,
    );
  }
  if (bare && (inMap || path.at(-1) !== "connect")) {
    return offer(
      properties.map(({ name, help }) => ({ label: name, apply: `${name}: `, type: "property", info: help })),
    );
  }
  if (key === "type") {
    const components = keysAt(root, ["components"]).map((label) => ({ label, type: "class" }));
    return offer([
      ...[...types.values()].map(({ name, help }) => ({ label: name, type: "class", info: help })),
      ...components,
    ]);
  }
  const choices = properties.find(({ name }) => name === key)?.choices ?? [];
  return offer(choices.length > 0 ? choices.map((label) => ({ label, type: "enum" })) : scriptNames());
}
