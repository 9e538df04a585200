// The panel for whatever is selected.
import { CodeXml, Shapes, Spline, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/shallow";
import type { Property } from "../engine/messages";
import type { Block, Wire } from "../model/diagram";
import { keysAt } from "../model/outline";
import { setEnds, setOnHop } from "../model/wiring";
import { copySettings, deleteSelection, renameBlock, selectedWire, toggleComponent } from "../state/commands";
import { edit } from "../state/document";
import { attempt, get, select, selectedBlocks, set, useStudio } from "../state/store";
import { shownValue } from "../text/spelling";
import { nodeAt, type Path, startOf, valueAt } from "../text/tree";
import { Button, Entry, Section } from "./controls";
import { Field, Fields, freeProperty, NamedValues } from "./Form";
import { ItemPanel } from "./ItemPanel";
import { TypeIcon } from "./icons";
import { Live } from "./Live";

const MOST_OFFERED = 200;

function showInText(path: Path) {
  const node = nodeAt(get().root, path);
  set({ textShown: true, reveal: node ? { at: startOf(node) } : null });
}

/** Shows the live figures once the run has begun, unless the user has picked a tab since. */
function Tabs({ live, children }: { live: ReactNode; children: ReactNode }) {
  const running = useStudio((state) => (state.frame?.time ?? 0) > 0);
  const [picked, setPicked] = useState({ live: running, running });
  const showsLive = picked.running === running ? picked.live : running;
  return (
    <>
      <div className="tabs">
        <Button label="Settings" pressed={!showsLive} run={() => setPicked({ live: false, running })} />
        <Button label="Live" pressed={showsLive} run={() => setPicked({ live: true, running })} />
      </div>
      <div className="scroller">{showsLive ? live : children}</div>
    </>
  );
}

function componentProperties(type: string): Property[] {
  const path = ["components", type, "parameters"];
  return keysAt(get().root, path).map((name) => ({
    ...freeProperty(name, `A parameter of ${type}.`),
    fallback: shownValue(valueAt(get().root, [...path, name])),
  }));
}

function Settings({ blocks }: { blocks: Block[] }) {
  const { language, diagram } = get();
  const [{ type, declared, members }] = blocks;
  const owners = [...new Set(blocks.map((block) => block.declared))].map(({ path }) => path);
  const shared = (type?.properties ?? (members ? componentProperties(declared.type) : [])).filter(({ name }) =>
    blocks.every(
      (block) => block.declared.type === declared.type || block.type?.properties.some((each) => each.name === name),
    ),
  );
  const among = (list: Property[] | undefined, name: string) => list?.some((each) => each.name === name);
  const groupOf = ({ name, kind }: Property) =>
    kind === "hook"
      ? "Scripts"
      : among(language?.common, name)
        ? "Place and look"
        : /^(accept|release|route|take|split_by)$/.test(name)
          ? "Valves and routes"
          : "";
  const group = (title: string) => shared.filter((property) => groupOf(property) === title);
  const isSet = ({ name }: Property) => valueAt(get().root, [...declared.path, name]);
  const general = language?.element.filter(({ name }) => name !== "type" && !among(shared, name)) ?? [];
  const peers = diagram.blocks
    .filter((block) => !blocks.includes(block) && group("").some(({ name }) => among(block.type?.properties, name)))
    .sort((a, b) => Number(b.type === type) - Number(a.type === type));
  return (
    <>
      {type && blocks.length === 1 && <p className="about">{type.help}</p>}
      <div className="section">
        <Fields properties={[...group(""), ...general]} owners={owners} />
      </div>
      {["Valves and routes", "Scripts", "Place and look"].map(
        (title) =>
          group(title).length > 0 && (
            <Section key={title} title={title} folded={title === "Place and look" || !group(title).some(isSet)}>
              <Fields
                properties={group(title).toSorted((a, b) => Number(!isSet(a)) - Number(!isSet(b)))}
                owners={owners}
              />
            </Section>
          ),
      )}
      {type && peers.length > 0 && (
        <div className="section">
          <select
            className="entry default"
            aria-label="Copy settings from"
            value=""
            onChange={(event) => attempt(() => copySettings(peers[Number(event.target.value)]))}
          >
            <option value="">Copy settings from…</option>
            {peers.slice(0, MOST_OFFERED).map(({ name }, index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
    </>
  );
}

function BlockPanel({ blocks }: { blocks: Block[] }) {
  const [block] = blocks;
  const { declared, group, members } = block;
  const component = members ? block.name : group;
  return (
    <>
      <header>
        <TypeIcon type={declared.type} component={members !== undefined} />
        <div>
          {blocks.length === 1 ? (
            <Entry className="title" label="Name" value={declared.name} commit={(name) => renameBlock(block, name)} />
          ) : (
            <strong>{blocks.length} elements</strong>
          )}
          <small>
            {blocks.length > 1 ? "A change applies to all" : declared.type}
            {blocks.length === 1 && block.name !== declared.name && ` · ${block.name}, with shared settings`}
          </small>
        </div>
        <Button label="Show in the text" icon={CodeXml} run={() => showInText(declared.path)} />
      </header>
      <Tabs live={<Live key={block.index} element={block.index} />}>
        {component && (
          <div className="section">
            <Button label={`${members ? "Open" : "Close"} ${component}`} run={() => toggleComponent(component)} />
          </div>
        )}
        <Settings blocks={blocks} />
      </Tabs>
    </>
  );
}

function WirePanel({ wire }: { wire: Wire }) {
  const { hop, from, to, carries } = wire;
  const portField = (block: Block, output: boolean) => {
    const ports = (block.info?.ports ?? block.type?.ports ?? []).filter(
      (port) => port.output === output && port.carries === carries,
    );
    const [base, port = ""] = (output ? hop.from : hop.to).split(".");
    if (ports.length < 2 || block.group !== (output ? to : from).group) return null;
    const change = (name: string) => {
      const end = ports[0].name === name && carries === "items" ? base : `${base}.${name}`;
      edit((draft) => setEnds(draft, hop, output ? end : hop.from, output ? hop.to : end));
      const ends = output ? [end, hop.to] : [hop.from, end];
      select({ wire: get().diagram.wires.find((each) => each.hop.from === ends[0] && each.hop.to === ends[1])?.id });
    };
    const label = output ? "from port" : "to port";
    return (
      <div className="field">
        <span className="name">{label}</span>
        <select
          className="entry"
          aria-label={label}
          value={port || ports[0].name}
          onChange={(event) => attempt(() => change(event.target.value))}
        >
          {ports.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    );
  };
  return (
    <>
      <header>
        <span className="type-icon slate">
          <Spline size={16} />
        </span>
        <div>
          <strong>{`${hop.from} → ${hop.to}`}</strong>
          <small>carries {carries}</small>
        </div>
        <Button label="Delete" keys="Delete" icon={Trash2} run={deleteSelection} />
      </header>
      <div className="scroller">
        <div className="section explained">
          {portField(from, true)}
          {portField(to, false)}
          {get().language?.connection[carries].map((property) => (
            <Field
              key={property.name}
              property={property}
              owners={[hop.path]}
              commit={(value) => edit((draft) => setOnHop(draft, hop, property.name, value))}
            />
          ))}
        </div>
      </div>
    </>
  );
}

function ModelPanel() {
  const name = useStudio((state) => state.model?.name ?? state.file?.path);
  const count = useStudio((state) => state.diagram.blocks.length);
  const named = (...names: string[]) => get().language?.file.filter((each) => names.includes(each.name)) ?? [];
  const run = named("run")[0]?.fields ?? [];
  const usual = ({ name }: Property) => ["until", "warmup", "replications", "seed"].includes(name);
  return (
    <>
      <header>
        <span className="type-icon blue">
          <Shapes size={16} />
        </span>
        <div>
          <strong>{name}</strong>
          <small>{count === 1 ? "1 element" : `${count} elements`}</small>
        </div>
      </header>
      <Tabs live={<Live />}>
        <div className="section">
          <Fields properties={named("name", "time_unit")} owners={[[]]} />
          <Fields properties={run.filter(usual)} owners={[["run"]]} />
        </div>
        <Section title="Parameters">
          <NamedValues path={["parameters"]} example="clerks: 2" />
        </Section>
        <Section title="Variables">
          <NamedValues path={["variables"]} example="served: 0" />
        </Section>
        <Section title="Outputs">
          <NamedValues path={["outputs"]} example="per_hour: served / 8" />
        </Section>
        <Section title="More" folded>
          <Fields properties={run.filter((property) => !usual(property))} owners={[["run"]]} />
          <Fields properties={named("on_reset", "watch", "plugins", "actions")} owners={[[]]} />
        </Section>
      </Tabs>
    </>
  );
}

export function Inspector() {
  const blocks = useStudio(useShallow(selectedBlocks));
  const wire = useStudio(selectedWire);
  const item = useStudio((state) => state.selection.item);
  let panel = <ModelPanel />;
  if (item !== undefined) panel = <ItemPanel key={item} id={item} />;
  else if (wire) panel = <WirePanel key={wire.id} wire={wire} />;
  else if (blocks.length > 0) panel = <BlockPanel key={blocks[0].name} blocks={blocks} />;
  return (
    <aside className="inspector" aria-label="Inspector">
      {panel}
    </aside>
  );
}
