// How values are written in YAML.
import { type Node, parse } from "./tree";

/** What a user typed into a form, or else YAML that is ready for any place. */
export type Value = string | { yaml: string };

export function spellScalar(text: string, inFlow: boolean): string {
  const plain =
    /^([^\s\-?:,[\]{}#&*!|>'"%@`]|-\S)/.test(text) &&
    !/:\s|\s#|[:\s]$|\p{Cc}/u.test(text) &&
    !(inFlow && /[,[\]{}]/.test(text));
  if (plain) return text;
  return text.includes('"') && !/\p{Cc}/u.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** On one line, without comments. */
export function spellFlow(node: Node): string {
  if (node.kind === "alias") return `*${node.text}`;
  if (node.kind === "scalar") return node.start === node.end ? "" : spellScalar(node.text, true);
  const parts = node.children.map((child) => (child.key ? `${spellFlow(child.key)}: ` : "") + spellFlow(child));
  return node.kind === "map" ? `{${parts.join(", ")}}` : `[${parts.join(", ")}]`;
}

/** What a form shows. */
export const shownValue = (node: Node | undefined) =>
  node?.kind === "scalar" ? node.text.trimEnd() : node ? spellFlow(node) : "";

/** `indent` is that of the key, if several lines may follow it. */
export function spell(value: Value, inFlow: boolean, indent?: string): string {
  if (typeof value !== "string") return value.yaml;
  const collection = /^[[{]/.test(value) ? parse(value) : null;
  if (collection?.flow && collection.end === value.length) return spellFlow(collection);
  if (!inFlow && indent !== undefined && /^\S.*\n/.test(value)) return `|\n${value.replace(/^(?=.)/gm, `${indent}  `)}`;
  return spellScalar(value, inFlow);
}

export const spellNumbers = (numbers: number[]) => ({
  yaml: `[${numbers.map((number) => Number(number.toFixed(3))).join(", ")}]`,
});
