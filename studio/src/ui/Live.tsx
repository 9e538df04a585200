// The figures of an element, or of the model, at the time shown.
import { CirclePlay, OctagonPause } from "lucide-react";
import { lazy, Suspense, useCallback } from "react";
import type { ElementReport, Named } from "../engine/messages";
import { formatResult } from "../format";
import { css, stateColor } from "../scene/colors";
import { engine, loadModel } from "../state/document";
import { setStopped } from "../state/player";
import { select, set, useStudio } from "../state/store";
import { Button, Entry, Section, useLive } from "./controls";

const Chart = lazy(() => import("./Chart"));

const MOST_ROWS = 80;

export function Figures({ rows }: { rows: Named[] }) {
  return (
    <dl className="figures">
      {rows.slice(0, MOST_ROWS).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{formatResult(name, value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function StateBar({ results }: { results: Named[] }) {
  const shares = results.flatMap(([name, value]) =>
    name.startsWith("state.") && Number(value) > 0 ? [[name.slice(6), Number(value)] as const] : [],
  );
  if (shares.length === 0) return null;
  return (
    <div className="states">
      <div className="bar">
        {shares.map(([state, share]) => (
          <i key={state} style={{ flex: share, background: css(stateColor(state)) }} />
        ))}
      </div>
      {shares.map(([state, share]) => (
        <span key={state}>
          <i style={{ background: css(stateColor(state)) }} />
          {state} {Math.round(100 * share)}%
        </span>
      ))}
    </div>
  );
}

function Replication() {
  const replication = useStudio((state) => state.replication);
  const show = (text: string) => {
    if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error("Replications are counted from 1.");
    set({ replication: Number(text) });
    return loadModel();
  };
  return (
    <div className="field">
      <span className="name">replication</span>
      <Entry label="Replication shown" value={String(replication)} commit={show} />
    </div>
  );
}

export function Live({ element }: { element?: number }) {
  const report = useLive(useCallback(() => engine.ask<ElementReport>({ op: "element", element }), [element]));
  const over = useStudio((state) => state.frame?.over);
  const works = useStudio((state) =>
    state.diagram.byIndex[element ?? -1]?.type?.results.some((name) => name.startsWith("state.")),
  );
  if (element === -1) return <p className="about">There are no figures for this as a whole.</p>;
  if (!report) return null;
  const { state, stopped, figures, results, charts, interval, items } = report;
  const listed = results.filter(
    ([name]) =>
      !name.startsWith("state.") &&
      !name.includes("@") &&
      !figures.some(([shown]) => name === shown || name === `${shown}.final`),
  );
  return (
    <>
      <div className="section">
        {element === undefined ? (
          <>
            <Replication />
            {results.length === 0 && (
              <p className="about">Click an element for its figures, or an item to see why it waits.</p>
            )}
          </>
        ) : (
          <div className="status">
            <span>
              <i style={{ background: css(stateColor(works || stopped ? state : "busy")) }} />
              {works || stopped ? state.replaceAll("_", " ") : "running"}
            </span>
            <Button
              worded
              label={stopped ? "Resume" : "Stop"}
              icon={stopped ? CirclePlay : OctagonPause}
              disabled={over}
              run={() => setStopped(element, !stopped)}
            />
          </div>
        )}
        <div className="tiles">
          {figures
            .filter(([name, value]) => value !== "nothing" && (name !== "incoming" || value))
            .slice(0, 12)
            .map(([name, value]) => (
              <div key={name} data-figure={name}>
                <strong>{formatResult(name, value === "inf" ? "∞" : value)}</strong>
                <small>{name}</small>
              </div>
            ))}
        </div>
        <StateBar results={results} />
        {charts
          .filter(
            ({ name, values }, index) => index === 0 || (values.some(Boolean) && !/^(idle|working|free)$/.test(name)),
          )
          .map(({ name, values }) => (
            <Suspense key={name}>
              <Chart name={name} values={values} interval={interval} />
            </Suspense>
          ))}
      </div>
      {items.length > 0 && (
        <Section title="Items inside">
          <div className="chips">
            {items.map((item) => (
              <Button key={item} label={`item ${item}`} run={() => select({ item })} />
            ))}
          </div>
        </Section>
      )}
      {listed.length > 0 && (
        <Section title="Results so far">
          <Figures rows={listed} />
        </Section>
      )}
    </>
  );
}
