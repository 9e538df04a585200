// Pictures of the examples for the gallery, each a little way into its run.
import { Engine } from "../engine/api";
import { type FrameHead, unpackFrame } from "../engine/frame";
import type { ModelInfo, Source, TypeInfo } from "../engine/messages";
import { boundsOf, buildDiagram } from "../model/diagram";
import { Layout } from "../model/layout";
import { readOutline } from "../model/outline";
import { parse } from "../text/tree";
import { Scenery } from "./scenery";
import { Stage } from "./stage";

export const thumbnails = new Map<string, string>();

/** Draws those that are missing, one at a time, for as long as `onEach` gives true. */
export async function drawThumbnails(sources: Source[], types: Map<string, TypeInfo>, onEach: () => boolean) {
  const missing = sources.filter(({ path }) => !thumbnails.has(path));
  if (missing.length === 0) return;
  const [engine, stage, scenery] = [new Engine(), new Stage(), new Scenery()];
  stage.scene.add(scenery.group);
  stage.resize(300, 160, 2);
  try {
    for (const source of missing) {
      const root = parse(source.text);
      const loaded = await engine.ask<{ model: ModelInfo }>({ op: "load", source }).catch(() => null);
      if (!root || !loaded) continue;
      const { head, numbers } = await engine.askWithNumbers<FrameHead>({
        op: "go",
        to: (loaded.model.until ?? 100) / 2.5,
      });
      const diagram = buildDiagram(readOutline(root), { types, model: loaded.model, closed: new Set() });
      new Layout().place(diagram);
      scenery.setFrame(null, false);
      scenery.setDiagram(diagram, source);
      scenery.setFrame(unpackFrame(head, numbers), false);
      scenery.paint(0);
      stage.cover(boundsOf(diagram.blocks));
      stage.camera.fit(stage.bounds, 1.12);
      stage.render();
      thumbnails.set(source.path, stage.renderer.domElement.toDataURL());
      if (!onEach()) break;
    }
  } finally {
    engine.end();
    stage.dispose();
  }
}
