import { type PointerEvent, useState } from "react";
import { useShallow } from "zustand/shallow";
import { boundsOf } from "../model/diagram";
import { keysAt } from "../model/outline";
import { shown } from "../scene/view";
import { addElement } from "../state/commands";
import { attempt, get, useStudio } from "../state/store";
import { TypeIcon } from "./icons";

/** To the right of all that there is. */
function freePlace() {
  const { blocks } = get().diagram;
  return blocks.length === 0 ? [-6, 0] : [boundsOf(blocks).right + 3, blocks[blocks.length - 1].position[1]];
}

/** Dragged into the scene, it lands there; clicked, it goes to a free place. */
function Tool({ type, help, component }: { type: string; help: string; component?: boolean }) {
  const [held, setHeld] = useState<{ left: number; top: number } | null>(null);
  const drop = (event: PointerEvent) => {
    setHeld(null);
    const scene = document.elementFromPoint(event.clientX, event.clientY)?.closest(".scene");
    if (!held || !scene || !shown.view) return;
    const { left, top } = scene.getBoundingClientRect();
    const place = shown.view.camera.floorAt(event.clientX - left, event.clientY - top);
    void attempt(() => addElement(type, place));
    (scene as HTMLElement).focus();
  };
  return (
    <button
      type="button"
      className="tool"
      title={help}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId))
          setHeld({ left: event.clientX, top: event.clientY });
      }}
      onPointerUp={drop}
      onClick={(event) => {
        if (event.detail > 0 && !event.currentTarget.contains(document.elementFromPoint(event.clientX, event.clientY)))
          return;
        void attempt(() => addElement(type, freePlace()));
        shown.view?.fit();
      }}
    >
      <TypeIcon type={type} component={component} />
      <span>{type}</span>
      {held && (
        <span className="ghost" style={held}>
          <TypeIcon type={type} component={component} />
        </span>
      )}
    </button>
  );
}

export function Palette() {
  const types = [...useStudio((state) => state.types).values()];
  const byUse = types.toSorted((a, b) => Number(b.traits.holds) - Number(a.traits.holds));
  const components = useStudio(useShallow((state) => keysAt(state.root, ["components"])));
  return (
    <aside className="palette" aria-label="Palette">
      {[...new Set(byUse.map(({ family }) => family))].map((family) => (
        <section key={family}>
          <h3>{family || "Plug-ins"}</h3>
          {types
            .filter((type) => type.family === family)
            .map(({ name, help }) => (
              <Tool key={name} type={name} help={help} />
            ))}
        </section>
      ))}
      {components.length > 0 && (
        <section>
          <h3>Components</h3>
          {components.map((name) => (
            <Tool key={name} type={name} help="A component of this model." component />
          ))}
        </section>
      )}
    </aside>
  );
}
