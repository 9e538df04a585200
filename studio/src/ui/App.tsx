import { lazy, Suspense, useEffect } from "react";
import { isDirty, useStudio } from "../state/store";
import { Dialog, Notice } from "./Dialog";
import { Experiments } from "./Experiments";
import { Gallery } from "./Gallery";
import { Inspector } from "./Inspector";
import { Palette } from "./Palette";
import { listenForKeys } from "./shortcuts";
import { TopBar } from "./TopBar";
import { Transport } from "./Transport";
import { Viewport } from "./Viewport";

const TextPane = lazy(() => import("./TextPane"));

export function App() {
  const page = useStudio((state) => state.page);
  const textShown = useStudio((state) => state.textShown);
  const openings = useStudio((state) => state.openings);
  const title = useStudio((state) =>
    state.file ? `${isDirty(state) ? "• " : ""}${state.file.path} – Sluice` : "Sluice",
  );
  useEffect(listenForKeys, []);
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <TopBar />
      {page === "gallery" && <Gallery />}
      {openings > 0 && (
        <>
          <main className="editor" hidden={page !== "model"}>
            {textShown ? (
              <aside className="text-pane">
                <Suspense>
                  <TextPane key={openings} />
                </Suspense>
              </aside>
            ) : (
              <Palette />
            )}
            <div className="centre">
              <Viewport />
              <Transport />
            </div>
            <Inspector />
          </main>
          <Experiments key={openings} hidden={page !== "experiments"} />
        </>
      )}
      <Notice />
      <Dialog />
    </>
  );
}
