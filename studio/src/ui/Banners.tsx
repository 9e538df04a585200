// What needs the user's attention: mistakes, a failed run, an engine that hangs, a change on disk.
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { cancelEngine, loadModel } from "../state/document";
import { followDisk } from "../state/files";
import { get, set, useStudio } from "../state/store";
import { offsetOf } from "../text/tree";
import { Button } from "./controls";

const MOST_SHOWN = 2;
const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function Banner({ bad, title, hint, children }: { bad?: boolean; title: string; hint?: string; children?: ReactNode }) {
  const Icon = bad ? CircleAlert : TriangleAlert;
  return (
    <div className={`banner${bad ? " bad" : ""}`}>
      <Icon size={16} />
      <p>
        <strong>{sentence(title)}</strong> {hint && sentence(hint)}
      </p>
      {children}
    </div>
  );
}

export function Banners() {
  const { problems, stuck, status, changedOnDisk, path, empty } = useStudio(
    useShallow(({ problems, stuck, status, changedOnDisk, file, diagram, root }) => {
      return { problems, stuck, status, changedOnDisk, path: file?.path, empty: root && diagram.blocks.length === 0 };
    }),
  );
  const [cause, cure] = useStudio(useShallow(({ frame }) => [frame?.failure?.cause, frame?.failure?.hint]));
  const listed = empty ? [] : problems.toSorted((a, b) => Number(a.warning) - Number(b.warning));
  return (
    <div className="banners">
      {changedOnDisk && (
        <Banner title={`The file ${path} has changed on disk.`} hint="Your own changes are not saved.">
          <Button label="Load it" run={() => followDisk(true)} />
        </Banner>
      )}
      {stuck && (
        <Banner title="The engine is still busy." hint="Cancelling keeps your work.">
          <Button label="Cancel" run={cancelEngine} />
        </Banner>
      )}
      {status === "cancelled" && (
        <Banner title="The engine has stopped.">
          <Button label="Start it again" run={loadModel} />
        </Banner>
      )}
      {cause && <Banner bad title={`${cause}.`} hint={cure} />}
      {listed.slice(0, MOST_SHOWN).map(({ file, line, column, message, hint, warning }) => (
        <Banner key={[file, line, column, message].join()} bad={!warning} title={`${message}.`} hint={hint}>
          {line > 0 && file === path && (
            <Button
              label={`Line ${line}`}
              run={() => set({ textShown: true, reveal: { at: offsetOf(get().text, line, column) } })}
            />
          )}
          {line > 0 && file !== path && <code>{`${file}:${line}`}</code>}
        </Banner>
      ))}
      {listed.length > MOST_SHOWN && (
        <Button label={`${listed.length - MOST_SHOWN} more in the text`} run={() => set({ textShown: true })} />
      )}
    </div>
  );
}
