import { createRoot } from "react-dom/client";
import { mainStage } from "./scene/stage";
import { shown } from "./scene/view";
import { begin } from "./state/files";
import { attempt, useStudio } from "./state/store";
import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/editor.css";
import "./styles/panels.css";
import "./styles/pages.css";
import { App } from "./ui/App";

declare global {
  /** Lets tests and benchmarks find things in the scene, which has no DOM. */
  var sluice: { store: typeof useStudio; shown: typeof shown };
}
globalThis.sluice = { store: useStudio, shown };

void attempt(begin);
// After the first requests have left. The scene reports a failure, when it is shown.
Promise.resolve()
  .then(() => mainStage().warmUp())
  .catch(() => {});
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
