import { FastForward, Pause, Play, SkipBack, StepForward } from "lucide-react";
import { useState } from "react";
import { useShallow } from "zustand/shallow";
import { formatClock, formatSpeed } from "../format";
import { runTo, SPEEDS, seek, setSpeed, step, togglePlay } from "../state/player";
import { attempt, type State, useStudio } from "../state/store";
import { Button } from "./controls";

const MINUTES_AHEAD = 8;
const STEPS = 1024;

/** A run of months is watched an hour at a time, so the scale follows what has been seen. */
function endOf({ model, frame, speed }: State) {
  const seen = 2 ** Math.ceil(Math.log2(Math.max(4 * (frame?.furthest ?? 0), 1)));
  const reach = Math.max(seen, (Math.min(speed, 1e9) * MINUTES_AHEAD * 60) / (model?.secondsPerUnit ?? 1));
  const until = model?.until ?? Infinity;
  return until <= 2 * reach ? until : model?.until ? reach : seen;
}

function Clock() {
  const text = useStudio(({ model, frame }) => (model ? formatClock(frame?.time ?? 0, model) : "–"));
  return (
    <output className="clock" aria-label="Time">
      {text}
    </output>
  );
}

function Timeline() {
  const [dragged, setDragged] = useState<number | null>(null);
  const [held, setHeld] = useState<number | null>(null);
  const { model, end, time, furthest, ready } = useStudio(
    useShallow((state) => {
      const { model, frame, status } = state;
      const end = held ?? endOf(state);
      // Rounded to what can be seen, so that most pictures leave the page as it is.
      const rounded = (value = 0) => (Math.round((value / (end || 1)) * STEPS) * end) / STEPS;
      return { model, end, time: rounded(frame?.time), furthest: rounded(frame?.furthest), ready: status === "ready" };
    }),
  );
  const share = (value: number) => `${(100 * Math.min(value, end)) / (end || 1)}%`;
  const letGo = () => {
    setDragged(null);
    setHeld(null);
  };
  return (
    <>
      <div className="timeline">
        <div className="seen" style={{ width: share(furthest) }} />
        <div className="past" style={{ width: share(dragged ?? time) }} />
        <input
          type="range"
          aria-label="Timeline"
          max={end}
          step={end / STEPS}
          value={dragged ?? time}
          disabled={!ready}
          onPointerDown={() => setHeld(end)}
          onPointerUp={letGo}
          onChange={(event) => {
            if (held !== null) setDragged(event.target.valueAsNumber);
            void seek(event.target.valueAsNumber);
          }}
        />
      </div>
      <span className="end">{model && formatClock(end, model).replace(/(?<=d) 00:00:00$|(?<=\d:\d\d):\d\d$/, "")}</span>
    </>
  );
}

export function Transport() {
  const { playing, speed, ready } = useStudio(
    useShallow(({ playing, speed, status }) => ({ playing, speed, ready: status !== "broken" })),
  );
  const [goal, setGoal] = useState("");
  return (
    <div className="transport">
      <Button label="Back to the start" keys="Home" icon={SkipBack} disabled={!ready} run={() => seek(0)} />
      <Button
        primary
        label={playing ? "Pause" : "Play"}
        keys="Space"
        icon={playing ? Pause : Play}
        disabled={!ready}
        run={togglePlay}
      />
      <Button label="Step one event" keys="." icon={StepForward} disabled={!ready} run={step} />
      <Clock />
      <Timeline />
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.target.value))}>
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {formatSpeed(each)}
          </option>
        ))}
      </select>
      <form
        className="run-to"
        title="A time such as 2 h, or a condition such as line.content > 5"
        onSubmit={(event) => {
          event.preventDefault();
          if (goal.trim()) void attempt(() => runTo(goal.trim()));
        }}
      >
        <FastForward size={14} />
        <input
          aria-label="Run to"
          placeholder="Time or condition"
          spellCheck={false}
          value={goal}
          onChange={(event) => setGoal(event.target.value)}
        />
      </form>
    </div>
  );
}
