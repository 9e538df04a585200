// Small parts that every panel uses.
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { attempt, useStudio } from "../state/store";

interface ButtonProps {
  label: string;
  run: () => unknown;
  icon?: LucideIcon;
  /** Shows the label beside the icon. */
  worded?: boolean;
  keys?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ label, run, icon: Icon, worded = !Icon, keys, primary, pressed, disabled }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button${worded ? " worded" : ""}${primary ? " primary" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      disabled={disabled}
      onClick={(event) => {
        // After a click, the space bar should play, and not press this again.
        if (event.detail > 0) event.currentTarget.blur();
        void attempt(run);
      }}
    >
      {Icon && <Icon size={16} />}
      {worded && label}
    </button>
  );
}

interface EntryProps {
  label: string;
  value: string;
  commit: (value: string) => unknown;
  placeholder?: string;
  /** Enter then starts a new line. */
  lines?: boolean;
  className?: string;
}

/** A text field that hands over its value on Enter or on leaving it. Escape takes the typing back. */
export function Entry({ label, value, commit, placeholder, lines, className = "" }: EntryProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <textarea
      className={`entry ${className}`}
      aria-label={label}
      rows={1}
      spellCheck={false}
      placeholder={placeholder}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={() => {
        if (typed !== null && typed.trim() !== value) void attempt(() => commit(typed.trim()));
        setTyped(null);
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape") setTyped(null);
        if (event.key !== "Enter" || event.shiftKey || (lines && !event.ctrlKey && !event.metaKey)) return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
    />
  );
}

export function Section({ title, children, folded }: { title: string; children: ReactNode; folded?: boolean }) {
  const [open, setOpen] = useState(!folded);
  return (
    <details className="section" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

const REFRESH_MS = 250;
/** While the run plays, so many turns are skipped after an answer that brought nothing new. */
const MOST_SKIPPED = 2;

/** The engine's answer to `ask`, fetched again a few times a second while the run moves on. `ask` must be stable. */
export function useLive<Answer extends object>(ask: () => Promise<Answer>): Answer | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    let [wanted, timer] = [true, 0];
    let seen: unknown;
    let [shown, skips] = ["", 0];
    const look = async () => {
      const { frame, status, playing } = useStudio.getState();
      if (frame !== seen && frame && status === "ready" && (!playing || skips-- <= 0)) {
        const fresh = await ask().catch(() => null);
        seen = fresh && "complete" in fresh && !fresh.complete ? undefined : frame;
        const text = JSON.stringify(fresh);
        if (wanted && text !== shown) setAnswer(fresh);
        [shown, skips] = [text, text === shown ? MOST_SKIPPED : 0];
      }
      if (wanted) timer = window.setTimeout(look, REFRESH_MS);
    };
    void look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ask]);
  return answer;
}
