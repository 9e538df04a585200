// One item: why it waits, what it carries and where it has been.
import { Package } from "lucide-react";
import { useCallback } from "react";
import type { ItemHere, ItemReport, Obstacle } from "../engine/messages";
import { formatClock, formatNumber } from "../format";
import { engine } from "../state/document";
import { seek } from "../state/player";
import { get, select, useStudio } from "../state/store";
import { shownValue } from "../text/spelling";
import { valueAt } from "../text/tree";
import { Section, useLive } from "./controls";
import { Figures } from "./Live";

const duration = (time: number) => `${formatNumber(time, 3)} ${get().model?.unit}`;

/** A sentence, and the setting behind it, if there is one. */
function explain({ kind, at, state, content, capacity }: Obstacle, here: ItemHere): [string, string?] {
  const { root, diagram } = get();
  const setting = (name: string, key: string) =>
    shownValue(valueAt(root, [...(diagram.byName.get(name)?.declared.path ?? []), key]));
  const wire = diagram.wires.find(({ from, to }) => from.name === here.holder && to.name === at);
  switch (kind) {
    case "in_hand":
      return [
        here.remaining === null
          ? `It is held by ${at}, which is ${state}.`
          : `${at} has it for another ${duration(here.remaining)}.`,
      ];
    case "behind":
      return ["Others are ahead of it. The first in line waits because:"];
    case "no_route":
      return [`No connection leads on from ${at}.`];
    case "stopped":
      return [`${at} is stopped (${state.replaceAll("_", " ")}).`];
    case "release":
      return [`The release valve of ${here.holder} is shut.`, setting(here.holder, "release")];
    case "when":
      return [`The valve on the way to ${at} is shut.`, wire && shownValue(valueAt(root, [...wire.hop.path, "when"]))];
    case "accept":
      return [`The accept valve of ${at} is shut.`, setting(at, "accept")];
    case "full":
      return [
        capacity === 0
          ? `${at} has no places at this time.`
          : `${at} is full: ${content} of ${capacity} places are taken${content < (capacity ?? 0) ? ", and the rest are promised" : ""}.`,
      ];
    case "not_admitted":
      return setting(at, "needs")
        ? [`${at} has room, but waits for a resource.`, setting(at, "needs")]
        : [`${at} cannot take it yet.`];
  }
}

function Why({ here }: { here: ItemHere }) {
  return (
    <div className={`why${here.obstacles[0].kind === "in_hand" ? " busy" : ""}`}>
      {[...here.obstacles, ...(here.ahead ?? [])].slice(0, 12).map((obstacle) => {
        const [sentence, setting] = explain(obstacle, here);
        return (
          <button type="button" key={obstacle.kind + obstacle.at} onClick={() => select({ blocks: [obstacle.at] })}>
            {sentence}
            {setting && <code>{setting}</code>}
          </button>
        );
      })}
    </div>
  );
}

export function ItemPanel({ id }: { id: number }) {
  const report = useLive(useCallback(() => engine.ask<ItemReport>({ op: "item", id }), [id]));
  const model = useStudio((state) => state.model);
  const here = report?.here;
  const moments = (report?.history ?? []).filter(
    ({ moment }, index, all) => moment !== "left" || index === all.length - 1,
  );
  return (
    <>
      <header>
        <span className="type-icon amber">
          <Package size={16} />
        </span>
        <div>
          <strong>Item {id}</strong>
          <small>
            {here ? `in ${here.holder} for ${duration(here.stay)}` : report && "not in the model at this time"}
          </small>
        </div>
      </header>
      <div className="scroller">
        {here && (
          <>
            <Section title={here.obstacles[0].kind === "in_hand" ? "What it is doing" : "Why it is waiting"}>
              <Why here={here} />
            </Section>
            <Section title="Attributes">
              <Figures rows={[["age", duration(here.age)], ...here.attributes]} />
            </Section>
          </>
        )}
        <Section title="History">
          <div className="history">
            {model &&
              moments
                .map((moment, order) => ({ ...moment, order }))
                .map(({ time, element, moment, order }) => (
                  <button type="button" key={order} title="Go to this time" onClick={() => seek(time)}>
                    <time>{formatClock(time, model)}</time>
                    {moment} {/entered|left/.test(moment) ? "" : "at "}
                    <b>{element}</b>
                  </button>
                ))}
            {report && !report.complete && <small>Replaying its life…</small>}
          </div>
        </Section>
      </div>
    </>
  );
}
