import { FastForward, Pause, Play, SkipBack, StepForward } from "lucide-react";
import { useState } from "react";
import { useShallow } from "zustand/shallow";
import { formatClock, formatSpeed } from "../format";
import { runTo, SPEEDS, seek, setSpeed, step, togglePlay } from "../state/player";
import { attempt, useStudio } from "../state/store";
import { Button } from "./controls";

const MINUTES_AHEAD = 8;

function Timeline() {
  const { model, time, furthest, ready } = useStudio(
    useShallow(({ model, frame, status }) => ({
      model,
      time: frame?.time ?? 0,
      furthest: frame?.furthest ?? 0,
      ready: status === "ready",
    })),
  );
  const speed = useStudio((state) => state.speed);
  const [dragged, setDragged] = useState<number | null>(null);
  // A run of months is watched an hour at a time, so the scale follows what has been seen.
  const seen = 2 ** Math.ceil(Math.log2(Math.max(4 * furthest, 1)));
  const [held, setHeld] = useState<number | null>(null);
  const reach = Math.max(seen, (Math.min(speed, 1e9) * MINUTES_AHEAD * 60) / (model?.secondsPerUnit ?? 1));
  const until = model?.until ?? Infinity;
  const end = held ?? (until <= 2 * reach ? until : model?.until ? reach : seen);
  const share = (value: number) => `${(100 * Math.min(value, end)) / (end || 1)}%`;
  const letGo = () => {
    setDragged(null);
    setHeld(null);
  };
  return (
    <>
      <output className="clock" aria-label="Time">
        {model ? formatClock(time, model) : "–"}
      </output>
      <div className="timeline">
        <div className="seen" style={{ width: share(furthest) }} />
        <div className="past" style={{ width: share(dragged ?? time) }} />
        <input
          type="range"
          aria-label="Timeline"
          max={end}
          step={end / 1024}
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
