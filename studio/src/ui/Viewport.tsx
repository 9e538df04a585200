import { FlipHorizontal2, FlipVertical2, Magnet, Maximize, Network, RotateCcw, Trash2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { css, stateColor } from "../scene/colors";
import { shown, View } from "../scene/view";
import { deleteSelection, mirrorSelection, rearrange, rotateSelection } from "../state/commands";
import { complain, set, useStudio } from "../state/store";
import { Banners } from "./Banners";
import { Button } from "./controls";

function Legend() {
  const running = useStudio(
    ({ frame, diagram }) => frame && frame.time > 0 && diagram.blocks.some(({ type }) => type?.traits.works),
  );
  if (!running) return null;
  return (
    <div className="legend">
      {["busy", "idle", "blocked", "stopped"].map((state) => (
        <span key={state}>
          <i style={{ background: css(stateColor(state)) }} />
          {state}
        </span>
      ))}
    </div>
  );
}

export function Viewport() {
  const surface = useRef<HTMLDivElement>(null);
  const [view, snap, chosen, empty] = useStudio(
    useShallow(
      (state) =>
        [state.view, state.snap, state.selection.blocks.length > 0, state.diagram.blocks.length === 0] as const,
    ),
  );
  useEffect(() => {
    try {
      shown.view = new View(surface.current as HTMLElement);
    } catch {
      complain("This browser cannot draw the scene, since WebGL is switched off. The text pane and experiments work.");
    }
    return () => shown.view?.dispose();
  }, []);
  return (
    <div className="viewport">
      <div className="scene" ref={surface} tabIndex={-1} />
      {empty && <p className="invitation">Drag a source, a queue, a server and a sink from the palette.</p>}
      <div className="scene-tools">
        <div className="strip">
          <Button label="Plan" keys="V" pressed={view === "plan"} run={() => set({ view: "plan" })} />
          <Button label="3D" keys="V" pressed={view === "3d"} run={() => set({ view: "3d" })} />
        </div>
        <div className="strip">
          <Button label="Show everything" keys="F" icon={Maximize} run={() => shown.view?.fit()} />
          <Button label="Snap to the grid" keys="G" icon={Magnet} pressed={snap} run={() => set({ snap: !snap })} />
          <Button
            label="Lay out elements that have no position"
            icon={Network}
            run={() => {
              rearrange();
              shown.view?.fit();
            }}
          />
        </div>
        {chosen && (
          <div className="strip">
            <Button label="Rotate" keys="R" icon={RotateCcw} run={() => rotateSelection()} />
            <Button label="Mirror left to right" keys="M" icon={FlipHorizontal2} run={() => mirrorSelection("x")} />
            <Button label="Mirror front to back" keys="Shift+M" icon={FlipVertical2} run={() => mirrorSelection("y")} />
            <Button label="Delete" keys="Delete" icon={Trash2} run={deleteSelection} />
          </div>
        )}
      </div>
      <Legend />
      <Banners />
    </div>
  );
}
