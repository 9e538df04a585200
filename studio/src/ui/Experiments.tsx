// Replications and sweeps. They run in an engine of their own, on the text as it is now.
import { Play, Square } from "lucide-react";
import { useEffect, useState } from "react";
import { useShallow } from "zustand/shallow";
import { Engine, isCancelled } from "../engine/api";
import type { JobResult, JobStatus } from "../engine/messages";
import { keysAt } from "../model/outline";
import { get, sourceOf, useStudio } from "../state/store";
import { shownValue } from "../text/spelling";
import { valueAt } from "../text/tree";
import { Button } from "./controls";
import { Results } from "./Results";

const POLL_MS = 100;
/** After this long, a job that was asked to stop is killed. */
const GRACE_MS = 1500;

const engine = new Engine();
let killer = 0;

function cancel() {
  killer ||= window.setTimeout(() => engine.end(), GRACE_MS);
  return engine.ask({ op: "job", cancel: true });
}

async function runJob(request: object, onProgress: (fraction: number) => void) {
  try {
    let status = await engine.ask<JobStatus>({ op: "start_job", source: sourceOf(), ...request });
    while (!status.result) {
      onProgress(status.fraction);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      status = await engine.ask<JobStatus>({ op: "job" });
    }
    return status.result;
  } finally {
    clearTimeout(killer);
    killer = 0;
    engine.end();
  }
}

export function Experiments({ hidden }: { hidden: boolean }) {
  const parameters = useStudio(useShallow((state) => keysAt(state.root, ["parameters"])));
  const [replications, seed] = useStudio(useShallow(({ model }) => [model?.replications, model?.seed]));
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [progress, setProgress] = useState<number | null>(null);
  const [outcome, setOutcome] = useState<{ text: string; result?: JobResult; error?: string }>();
  const stale = useStudio((state) => outcome !== undefined && outcome.text !== state.text);
  useEffect(() => () => engine.end(), []);

  const given = (key: string) => typed[key]?.trim() ?? "";
  const vary = parameters.filter((name) => given(`vary ${name}`)).map((name) => `${name}=${given(`vary ${name}`)}`);
  const start = async () => {
    const { text } = get();
    const goal = given("goal") && { [given("sense") || "minimize"]: given("goal") };
    setProgress(0);
    try {
      setOutcome({
        text,
        result: await runJob({ replications: given("replications"), seed: given("seed"), vary, ...goal }, setProgress),
      });
    } catch (error) {
      if (!isCancelled(error)) setOutcome({ text, error: (error as Error).message });
    }
    setProgress(null);
  };
  const bind = (key: string) => ({
    className: "entry",
    "aria-label": key,
    value: typed[key] ?? "",
    onChange: (event: { target: { value: string } }) => setTyped({ ...typed, [key]: event.target.value }),
  });
  const field = (key: string, name: string, placeholder: unknown) => (
    <div className="field" key={key}>
      <span className="name" title={name}>
        {name}
      </span>
      <input {...bind(key)} spellCheck={false} placeholder={String(placeholder ?? "")} />
    </div>
  );
  return (
    <main className="experiments" hidden={hidden}>
      <aside>
        <h2>Replications</h2>
        {field("replications", "how many", replications)}
        {field("seed", "seed", seed)}
        <h2>Compare</h2>
        <p className="about">
          {parameters.length > 0
            ? "Give a parameter several values, as in 1,2,3 or 2..10:2."
            : "Add a parameter to the model to compare its values here."}
        </p>
        {parameters.map((name) => field(`vary ${name}`, name, shownValue(valueAt(get().root, ["parameters", name]))))}
        {vary.length > 0 && (
          <div className="field">
            <select {...bind("sense")}>
              <option>minimize</option>
              <option>maximize</option>
            </select>
            <input {...bind("goal")} spellCheck={false} placeholder="a result, if any" />
          </div>
        )}
        <footer>
          {progress === null ? (
            <Button
              worded
              primary
              label={vary.length > 0 ? "Run the sweep" : "Run replications"}
              icon={Play}
              run={start}
            />
          ) : (
            <>
              <progress value={progress} />
              <Button worded label="Cancel" icon={Square} run={cancel} />
            </>
          )}
        </footer>
      </aside>
      <div className="outcome">
        {stale && <p className="banner">The model has changed since these results were made.</p>}
        {outcome?.error && <pre className="banner bad">{outcome.error}</pre>}
        {outcome?.result && <Results result={outcome.result} />}
        {!outcome && (
          <p className="invitation">
            Run replications for results with 95% intervals, or compare values of a parameter.
          </p>
        )}
      </div>
    </main>
  );
}
