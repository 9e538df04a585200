import { Boxes, ChartColumn, CodeXml, LayoutGrid, Redo2, Save, Undo2 } from "lucide-react";
import { redo, undo } from "../state/document";
import { save, showGallery } from "../state/files";
import { isDirty, set, useStudio } from "../state/store";
import { Button } from "./controls";

export function TopBar() {
  const file = useStudio((state) => state.file);
  const page = useStudio((state) => state.page);
  const dirty = useStudio(isDirty);
  const textShown = useStudio((state) => state.textShown);
  const canUndo = useStudio((state) => state.undo.length > 0);
  const canRedo = useStudio((state) => state.redo.length > 0);
  return (
    <header className="top-bar">
      <div className="brand">
        <img src="icon.svg" alt="" />
        <strong>Sluice</strong>
        {file && <span className="file-name">{file.path}</span>}
        {file && (dirty || !file.version) && (
          <span className="tag">{dirty ? "unsaved" : file.example ? "example" : "new"}</span>
        )}
      </div>
      {file && (
        <>
          <nav>
            <Button worded label="Gallery" icon={LayoutGrid} pressed={page === "gallery"} run={showGallery} />
            <Button worded label="Model" icon={Boxes} pressed={page === "model"} run={() => set({ page: "model" })} />
            <Button
              worded
              label="Experiments"
              icon={ChartColumn}
              pressed={page === "experiments"}
              run={() => set({ page: "experiments", playing: false })}
            />
          </nav>
          <div className="tools">
            <Button label="Undo" keys="Ctrl+Z" icon={Undo2} disabled={!canUndo} run={undo} />
            <Button label="Redo" keys="Ctrl+Y" icon={Redo2} disabled={!canRedo} run={redo} />
            <Button
              worded
              label="Text"
              keys="T"
              icon={CodeXml}
              pressed={textShown}
              run={() => set({ textShown: !textShown, page: "model" })}
            />
            <Button worded primary label="Save" keys="Ctrl+S" icon={Save} run={() => save()} />
          </div>
        </>
      )}
    </header>
  );
}
