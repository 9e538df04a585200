import { FileText, Plus } from "lucide-react";
import { useEffect, useReducer } from "react";
import { drawThumbnails, thumbnails } from "../scene/thumbnails";
import { newModel, openExample, openModel } from "../state/files";
import { attempt, get, useStudio } from "../state/store";
import { Button } from "./controls";

/** An example's summary reads "A bank branch: a lunchtime rush, …". */
function Summary({ name, summary }: { name: string; summary: string }) {
  const title = name.replaceAll("_", " ");
  return (
    <>
      <strong>{title[0].toUpperCase() + title.slice(1)}</strong>
      <span>{summary}</span>
    </>
  );
}

export function Gallery() {
  const start = useStudio((state) => state.start);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    let wanted = true;
    const sources = (get().start?.examples ?? []).map(({ name, path, text }) => ({ example: name, path, text }));
    void attempt(() =>
      drawThumbnails(sources, get().types, () => {
        redraw();
        return wanted;
      }),
    );
    return () => {
      wanted = false;
    };
  }, []);
  return (
    <main className="gallery">
      <header>
        <div>
          <h1>What will you simulate?</h1>
          <p>Open an example and press play, or draw a model of your own.</p>
        </div>
        <Button worded primary label="New model" icon={Plus} run={newModel} />
      </header>
      {start && start.models.length > 0 && (
        <>
          <h2>In {start.folder}</h2>
          <div className="files">
            {start.models.map((path) => (
              <Button worded key={path} label={path} icon={FileText} run={() => openModel(path)} />
            ))}
          </div>
        </>
      )}
      <h2>Examples</h2>
      <div className="cards">
        {start?.examples.map(({ name, summary, path }) => (
          <button
            type="button"
            key={name}
            className="card"
            data-example={name}
            onClick={() => attempt(() => openExample(name))}
          >
            <div className="picture">{thumbnails.has(path) && <img src={thumbnails.get(path)} alt="" />}</div>
            <Summary name={name} summary={summary} />
          </button>
        ))}
      </div>
    </main>
  );
}
