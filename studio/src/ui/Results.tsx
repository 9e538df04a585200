// The outcome of an experiment. The charts are the report's own, shown as pictures so that they can run nothing.
import { Download } from "lucide-react";
import { useMemo, useState } from "react";
import { download } from "../download";
import type { Estimate, JobResult } from "../engine/messages";
import { formatNumber, formatResult, isShare } from "../format";
import { get } from "../state/store";
import { Button } from "./controls";

const MOST_ROWS = 300;
const stem = () => (get().file?.path ?? "model").replace(/^.*\/|\.ya?ml$/gi, "");

function Value({ name, estimate: { mean, half_width } }: { name: string; estimate: Estimate }) {
  return (
    <td>
      {formatResult(name, mean)}
      {half_width ? <small> ± {formatNumber(half_width * (isShare(name) ? 100 : 1), 2)}</small> : null}
    </td>
  );
}

function Scenarios({ table: { parameters, compared, rows } }: { table: NonNullable<JobResult["table"]> }) {
  return (
    <section className="sheet whole">
      <h3>Scenarios</h3>
      <table>
        <thead>
          <tr>
            {[...parameters, ...compared].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map(({ values, results, failure, best, contender }) => (
            <tr key={values.join()} className={contender ? "contender" : ""}>
              {parameters.map((name, index) => (
                <th key={name}>
                  {values[index]}
                  {index === 0 && contender && <span className="tag">{best ? "best" : "as good"}</span>}
                </th>
              ))}
              {failure && <td colSpan={compared.length}>{failure}</td>}
              {!failure && compared.map((name, index) => <Value key={name} name={name} estimate={results[index]} />)}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function AllResults({ results }: { results: Record<string, Estimate> }) {
  const [filter, setFilter] = useState("");
  const names = Object.keys(results).filter((name) => name.includes(filter.trim()) && !name.includes("@"));
  return (
    <section className="sheet whole">
      <h3>
        All results
        <input
          className="entry"
          aria-label="Find a result"
          placeholder="Find"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </h3>
      <table className="columns">
        <tbody>
          {names.slice(0, MOST_ROWS).map((name) => (
            <tr key={name}>
              <th>{name}</th>
              <Value name={name} estimate={results[name]} />
            </tr>
          ))}
        </tbody>
      </table>
      {names.length > MOST_ROWS && <small>The CSV file has all {names.length}.</small>}
    </section>
  );
}

export function Results({ result }: { result: JobResult }) {
  const { results, replications } = useMemo(() => JSON.parse(result.json), [result]) as {
    results?: Record<string, Estimate>;
    replications?: number;
  };
  const outputs = Object.keys(results ?? {}).filter((name) => !name.includes("."));
  const headline = [
    ...outputs,
    ...Object.keys(results ?? {}).filter((name) => /\.(flow_time\.mean|nse|utilization)$/.test(name)),
  ].slice(0, 4);
  const count = result.table
    ? `${result.table.rows.length} scenarios`
    : `${replications} replication${replications === 1 ? "" : "s"}`;
  return (
    <>
      <header>
        <h1>
          {result.cancelled && !result.table ? `Cancelled after ${count}` : result.cancelled ? "Cancelled" : count}
        </h1>
        <Button
          worded
          label="Report"
          icon={Download}
          run={() => download(`${stem()}.html`, result.report, "text/html")}
        />
        <Button worded label="CSV" icon={Download} run={() => download(`${stem()}.csv`, result.csv, "text/csv")} />
        <Button
          worded
          label="JSON"
          icon={Download}
          run={() => download(`${stem()}.json`, result.json, "application/json")}
        />
      </header>
      {results && (
        <div className="headline">
          {headline.map((name) => (
            <table key={name} className="sheet">
              <caption>{name}</caption>
              <tbody>
                <tr>
                  <Value name={name} estimate={results[name]} />
                </tr>
              </tbody>
            </table>
          ))}
        </div>
      )}
      <div className="sheets">
        {result.table && <Scenarios table={result.table} />}
        {result.charts.map(({ kind, title, note, svg }) => (
          <section key={kind + title} className={`sheet${/flow|hydrograph|states|waiting/.test(kind) ? " whole" : ""}`}>
            <h3>
              {title}
              <Button
                label={`Export ${title}`}
                icon={Download}
                run={() => download(`${stem()}-${title.replace(/\W+/g, "-")}.svg`, svg, "image/svg+xml")}
              />
            </h3>
            <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={title} />
            {note && <small>{note}</small>}
          </section>
        ))}
        {results && <AllResults results={results} />}
      </div>
    </>
  );
}
