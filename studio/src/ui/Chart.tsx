import { useEffect, useRef } from "react";
import uPlot from "uplot";
import { formatNumber } from "../format";
import { get } from "../state/store";

const AXIS = { stroke: "#8591a5", font: '10px "Inter Variable"', ticks: { show: false }, gap: 4 };
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const GRID = { stroke: "#edf0f5", width: 1 };

/** An axis has room for five characters. */
const formatTick = (tick: number) => (Math.abs(tick) < 1e4 ? formatNumber(tick, 3) : COMPACT.format(tick));

/** From zero, unless that would flatten a figure such as a level above the sea. */
function rangeOf(low: number, high: number): [number, number] {
  const margin = (high - low) * 0.08;
  if (low > high / 2 && margin > 0) return [low - margin, high + margin];
  return [Math.min(0, low), high > 0 ? high * 1.08 : low < 0 ? 0 : 1];
}

/** A figure from time 0 to now, sampled every `interval`. */
export default function Chart({
  name,
  values,
  interval,
}: {
  name: string;
  values: (number | null)[];
  interval: number;
}) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const { start = null, secondsPerUnit = 1, unit } = get().model ?? {};
  const counts = values.every((value) => value === null || Number.isInteger(value));
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const numbers = (_: uPlot, ticks: number[]) => ticks.map(formatTick);
    const line = { stroke: "#2563eb", fill: "#2563eb1c", width: 1.25, points: { show: false } };
    const options: uPlot.Options = {
      width: element.clientWidth,
      height: 112,
      padding: [8, 16, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "UTC"),
      scales: {
        x: { time: start !== null },
        y: { range: (_, low, high) => rangeOf(low, high) },
      },
      axes: [
        { ...AXIS, size: start === null ? 18 : 30, grid: { show: false }, ...(start === null && { values: numbers }) },
        { ...AXIS, size: 36, space: 24, grid: GRID, values: numbers },
      ],
      series: [{}, counts ? { ...line, paths: uPlot.paths.stepped?.({ align: 1 }) } : line],
    };
    plot.current = new uPlot(options, [[], []], element);
    return () => plot.current?.destroy();
  }, [start, counts]);
  useEffect(() => {
    const times = values.map((_, index) =>
      start === null ? index * interval : start + index * interval * secondsPerUnit,
    );
    plot.current?.setData([times, values]);
  }, [values, interval, start, secondsPerUnit]);
  return (
    <figure className="chart">
      <figcaption>
        {name}
        {start === null && <small>time in {unit}</small>}
      </figcaption>
      <div ref={holder} />
    </figure>
  );
}
