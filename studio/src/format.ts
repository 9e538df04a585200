// Numbers and times as people read them.
import type { ModelInfo } from "./engine/messages";

const formats = new Map<number, Intl.NumberFormat>();

/** Large numbers keep all their whole digits. */
export function formatNumber(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-4 && size > 0)) return value.toExponential(digits - 1);
  const kept = size >= 10 ** digits ? 12 : digits;
  if (!formats.has(kept)) formats.set(kept, new Intl.NumberFormat("en", { maximumSignificantDigits: kept }));
  return (formats.get(kept) as Intl.NumberFormat).format(kept === digits ? value : Math.round(value));
}

export const isShare = (name: string) => /(^|\.)(utilization$|state\.)/.test(name);

export function formatResult(name: string, value: number | string | null): string {
  if (typeof value !== "number") return value ?? "–";
  return isShare(name) ? `${(100 * value).toFixed(1)}%` : formatNumber(value);
}

/** A date if the model has a calendar; else the time since the start. */
export function formatClock(time: number, { start, secondsPerUnit, until }: ModelInfo): string {
  const seconds = time * secondsPerUnit;
  const stamp = new Date(Math.round(((start ?? 0) + seconds) * 1000));
  if (Number.isNaN(stamp.getTime())) return formatNumber(time);
  const [date, clock] = stamp.toISOString().split("T");
  if (start !== null) return `${date} ${clock.slice(0, 5)}`;
  if ((until ?? Infinity) * secondsPerUnit <= 600) return `${seconds.toFixed(2)} s`;
  const days = Math.floor(stamp.getTime() / 86_400_000);
  return `${days > 0 ? `${days} d ` : ""}${clock.slice(0, 8)}`;
}

export function formatSpeed(speed: number): string {
  if (speed === Infinity) return "Full speed";
  const [size, unit] = (
    [
      [86400, "d"],
      [3600, "h"],
      [60, "min"],
    ] as const
  ).find(([each]) => speed >= each) ?? [1, "s"];
  return speed === 1 ? "Real time" : `${speed / size} ${unit} / s`;
}
