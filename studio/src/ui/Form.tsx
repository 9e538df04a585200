// Forms, made from the declarations of the properties.
import { Plus, X } from "lucide-react";
import type { Property } from "../engine/messages";
import { keysAt } from "../model/outline";
import { setValue } from "../state/commands";
import { edit } from "../state/document";
import { attempt, useStudio } from "../state/store";
import { shownValue, spell } from "../text/spelling";
import { lineEnd, offsetOf, type Path, startOf, valueAt } from "../text/tree";
import { Button, Entry } from "./controls";

export const freeProperty = (name: string, help = ""): Property => {
  return { name, kind: "any", help, fallback: "", choices: [], fields: [], required: false, unit: "" };
};

interface FieldProps {
  property: Property;
  /** The maps that it is set in. The first is the one shown. */
  owners: Path[];
  /** Replaces the plain way of setting it. */
  commit?: (value: string) => void;
}

function Choice({ property, value, commit }: { property: Property; value: string; commit: (value: string) => void }) {
  const choices = property.kind === "flag" ? ["true", "false"] : property.choices;
  return (
    <select
      className={`entry${value ? "" : " default"}`}
      aria-label={property.name}
      value={value}
      onChange={(event) => attempt(() => commit(event.target.value))}
    >
      <option value="">{property.fallback ? `${property.fallback} (default)` : "default"}</option>
      {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

/** A list of maps, such as breakdowns. */
function Entries({ property, path, count }: { property: Property; path: Path; count: number }) {
  const required = property.fields.filter((field) => field.required);
  const starters = (required.length > 0 ? required : property.fields.slice(0, 1)).map(
    ({ name, fallback }) => `${name}: ${spell(fallback || "1", true)}`,
  );
  return (
    <div className="entries">
      <header title={property.help}>
        {property.name}
        <Button
          label={`Add to ${property.name}`}
          icon={Plus}
          run={() => edit((draft) => draft.append(path, { yaml: `{${starters.join(", ")}}` }))}
        />
      </header>
      {Array.from({ length: count }, (_, index) => [...path, index]).map((entry) => (
        <div className="nested" key={entry.join()}>
          <Fields properties={property.fields} owners={[entry]} />
          <Button worded label="Remove" icon={X} run={() => setValue([entry], "")} />
        </div>
      ))}
    </div>
  );
}

export function Field({ property, owners, commit }: FieldProps) {
  const paths = owners.map((owner) => [...owner, property.name]);
  const node = useStudio((state) => valueAt(state.root, paths[0]));
  const problem = useStudio(({ problems, text, status }) =>
    node && status !== "loading"
      ? problems.find(({ line, column }) => {
          const at = offsetOf(text, line, column);
          return startOf(node) <= at && at <= Math.min(node.end, lineEnd(text, node.end));
        })
      : undefined,
  );
  const { name, kind, help, fallback, fields, required, unit } = property;
  if (kind === "list" && fields.length > 0 && owners.length === 1 && (!node || node.kind === "list")) {
    return <Entries property={property} path={paths[0]} count={node?.children.length ?? 0} />;
  }
  const value = shownValue(node);
  const write = commit ?? ((text: string) => setValue(paths, text));
  const wide = kind === "hook" || value.length > 22;
  return (
    <div className={`field${wide ? " wide" : ""}${problem && !problem.warning ? " bad" : ""}`}>
      <span className="name" title={help}>
        {name}
        {unit && <small> {unit}</small>}
      </span>
      {kind === "choice" || kind === "flag" ? (
        <Choice property={property} value={value} commit={write} />
      ) : (
        <Entry
          label={name}
          value={value}
          commit={write}
          placeholder={fallback || (required ? "required" : "")}
          lines={kind === "hook"}
        />
      )}
      <small className="help">{problem ? [problem.message, problem.hint].filter(Boolean).join(": ") : help}</small>
    </div>
  );
}

export function Fields({ properties, owners }: { properties: Property[]; owners: Path[] }) {
  return properties.map((property) => <Field key={property.name} property={property} owners={owners} />);
}

/** A map with names of the user's own, such as the parameters. */
export function NamedValues({ path, example }: { path: Path; example: string }) {
  const names = useStudio((state) => keysAt(state.root, path).join("\n"));
  const add = (text: string) => {
    const [, name, value] = /^([^:=]+?)\s*[:=]\s*(.+)$/s.exec(text) ?? [];
    if (!name) throw new Error(`Write a name and a value, as in ${example}`);
    edit((draft) => draft.addEntry(path, name, value));
  };
  return (
    <>
      <Fields
        properties={names
          .split("\n")
          .filter(Boolean)
          .map((name) => freeProperty(name))}
        owners={[path]}
      />
      <Entry className="adder" label={`Add to ${path.at(-1)}`} value="" placeholder={`+  ${example}`} commit={add} />
    </>
  );
}
