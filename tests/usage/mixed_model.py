"""Random models that mix every family of elements. Every time carries its unit, so `time_unit` is free to change."""

import random
from typing import Any

Entry = dict[str, Any]

CURVE = "level,storage,outflow\n0,0,0\n1,2000,5\n3,9000,40\n50,900000,9000\n"
FOLLOWING_RAIN = {"step": "6 min", "on_step": "send(rain, 3 * (load % 4))"}
PART = "item.mass = 0; item.rank = 0"
LINES = ("queue", "server", "delay", "conveyor", "rack", "batch", "split", "combine")


class MixedModel:
    """Items of mass 1 go down a line with side tracks; those that leave it add their mass to `gone`.

    Every valve and shift opens again and again, so the line must empty. Half of the models run on whole minutes, where
    ties are the rule.
    """

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.whole = seed % 2 == 0
        self.elements: dict[str, Entry] = {}
        self.connect: list[Entry] = []
        self.keeps = False
        self.loop_heads: set[str] = set()
        self.stopped: set[str] = set()
        self.add_helpers()
        self.add_river()
        self.add_line()
        self.actions = [action for _ in range(self.pick(0, 2, 5)) for action in self.stop_and_resume()]

    def file(self, **run: Any) -> Entry:
        return {
            "sluice": 1,
            "name": "Mixed",
            "time_unit": "min",
            "variables": {"gone": 0, "load": 0},
            "profiles": {
                "staff": {"steps": [[0, 2], ["9 min", 0], ["12 min", 1], ["17 min", 3]], "repeat": "23 min"},
                "pace": {"steps": [[0, 2], ["7 min", 0], ["8 min", 4]], "repeat": "13 min"},
            },
            "run": {"until": "120 min", "replications": 1, **run},
            "elements": dict(self.elements),
            "connect": list(self.connect),
            "actions": self.actions,
        }

    def pick(self, *options: Any) -> Any:
        return self.dice.choice(options)

    def some(self, chance: float, **options: Any) -> Entry:
        return {key: value for key, value in options.items() if self.dice.random() < chance}

    def time(self, scale: int = 1) -> str:
        if self.whole:
            return f"{scale} min * {self.pick('1', '2', '3', '(1 + poisson(1))')}"
        return f"{scale} min * {self.pick('exponential(1)', 'exponential(2)', 'uniform(0.5, 3)')}"

    def place(self) -> list[int]:
        return [self.pick(0, 6, 12, 24), 0 if self.whole else self.pick(0, 5, 11)]

    def valve(self) -> str:
        return str(self.pick("now % 7 min < 5 min", "oven.heat > 4.3", "tank.level >= 2", "lamp.on > 0", "staff > 1"))

    def add(self, kind: str, name: str = "", **properties: Any) -> str:
        name = name or f"{kind}{len(self.elements)}"
        self.elements[name] = {"type": kind, **properties}
        return name

    def join(self, sender: str, receiver: str, **properties: Any) -> None:
        self.connect.append({"from": sender, "to": receiver, **properties})

    def downtime(self, crew: bool = True) -> Entry:
        failure = {"uptime": self.time(8), "repair": self.time(), "basis": self.pick("clock", "busy")}
        failure |= self.some(0.4 * crew, needs={"fitter": 1})
        return self.some(0.2, breakdowns=[failure], planned_stops=[{"every": "19 min", "duration": "2 min"}])

    def interruptions(self) -> Entry:
        return self.some(0.4, preempt=self.pick("resume", "restart"), at_shift_end="resume")

    def add_helpers(self) -> None:
        self.add("resource", "fitter")
        self.add("resource", "bed", capacity=self.pick(4, 9))
        for name in "crew", "tool":
            self.add("resource", name, capacity=self.pick(2, 3, "staff"), **self.interruptions(), **self.downtime())
        edges = ["a <-> b", {"path": "b -> c -> a", **self.some(0.5, capacity=1, speed="6 / 1 min")}]
        self.add("network", "aisles", nodes={"a": [0, 0], "b": [12, 0], "c": [24, 0]}, edges=edges)
        for name in "cart", "joe", "ann":
            motion = self.some(0.3, load_time="1 min", unload_time=self.time(), network="aisles")
            motion |= self.some(0.3, capacity=self.pick(3, "staff"), acceleration="24 / (1 min)^2")
            self.add("mover", name, speed="12 / 1 min", position=self.place(), **motion, **self.downtime())
        self.add("dispatcher", "team", movers=["joe", "ann"], **self.some(0.4, rule="first_free"))
        switches = [{"when": "on and heat >= 8", "do": "on = 0"}, {"when": "not on and heat <= 3", "do": "on = 1"}]
        rates = {"heat": "(10 * on - heat) / 4 min"}
        self.add("aggregate", "oven", state={"heat": 1, "on": 1}, rates=rates, rules=switches)
        rates = {"level": "(1 if level < 6 else 0) / 1 min", "poured": "(1 if level < 6 else 0) / 1 min"}
        draw = "let sip = min(level, value); level -= sip; drawn += sip"
        self.add("aggregate", "tank", state={"level": 0, "poured": 0, "drawn": 0}, rates=rates, on_input=draw)
        self.join(self.add("pulse", interarrival=self.time(4), value=4.5), "tank", **self.some(0.5, delay="1 min"))
        blink = f"phase += 1 + {self.pick('0', 'load % 2')}; send(on, phase % 5)"
        self.add("stepper", "lamp", step=self.pick("1 min", "90 s"), state={"phase": 0}, outputs=["on"], on_step=blink)

    def add_river(self) -> None:
        def step() -> str:
            return str(self.pick("1 min", "2 min", "3 min"))

        # Rain that follows the line must be known before the steps below need it, so it comes in longer steps.
        sky = self.pick({"step": step(), "on_step": "send(rain, exponential(2))"}, FOLLOWING_RAIN)
        self.add("stepper", "sky", outputs={"rain": {"kind": "total", "unit": "mm"}}, **sky)
        tanks = [{"outlets": [{"height": 2, "rate": 90}], "drain": 20}]
        kind, land = self.pick(
            ("curve_number", {"cn": 90, "lag": "6 min"}), ("storage_function", {"k": 3}), ("tanks", {"tanks": tanks})
        )
        self.add(kind, "land", step=step(), area=0.1, **land)
        self.join("sky.rain", "land.rain")
        self.add("diversion", "weir", step=step(), threshold=1, share=0.5)
        self.join("land.discharge", "weir.inflow")
        units = {"level": "m", "storage": "m3", "outflow": "m3/s"}
        curve = {"file": "curve.csv", **{key: {"column": key, "unit": unit} for key, unit in units.items()}}
        kind, reach = self.pick(
            ("lag", {"lag": "5 min"}),
            ("muskingum", {"k": "4 min", "x": 0.1}),
            ("kinematic_wave", {"length": 300, "width": 4, "slope": 0.01, "cells": 4}),
            ("reservoir", {"initial_level": 0.5, "curve": curve}),
        )
        self.add(kind, "reach", step=step(), **reach)
        self.join("weir.outflow", "reach.inflow")
        self.add("aggregate", "pond", state={"volume": 0}, rates={"volume": "weir.diverted / 1 s"})

    def needs(self) -> Entry:
        needs = self.pick(
            {"crew": 1},
            {"crew": "1 + item.rank % 2", "tool": 1},
            {"hand": {"any_of": ["crew", "tool"]}},
            {"tool": {"same": True}},
            {"team": 1},
        )
        if not self.keeps and self.dice.random() < 0.3:
            self.keeps = True
            return {**needs, "bed": {"keep": True}}
        return dict(needs)

    def server(self) -> Entry:
        entry = {"time": self.time(), "capacity": self.pick(1, 2, "staff"), **self.downtime()}
        entry |= self.some(0.15, at_shift_end="resume", setup="1 min", when_blocked="drop")
        if "setup" in entry:
            entry |= self.some(0.5, setup_by="item.rank")
        if self.dice.random() < 0.5:
            entry |= {"needs": self.needs(), **self.some(0.5, priority="item.rank")}
        elif self.dice.random() < 0.2:
            entry |= self.pick({"processors": 1}, {"time_slice": "30 s"})
        return entry | {"on_refuse": "gone += item.mass", "on_enter": "load += 1"}

    def stage(self, may_lose: bool = True) -> str:
        kind = self.pick("queue", "queue", "server", "server", "server", "delay", "conveyor", "rack")
        if kind == "queue":
            entry = self.some(0.3, capacity=3, order=self.pick("lifo", "random"), overtake=True)
            entry |= self.some(0.6, priority="item.rank")
            entry |= self.some(0.3 * may_lose, patience=self.time(3))
        elif kind == "server":
            entry = self.server()
            entry |= {} if may_lose else {"when_blocked": "wait"}
        elif kind == "conveyor":
            entry = {"length": 4, "speed": self.pick("2 / 1 min", "pace / 1 min"), **self.downtime()}
            entry |= self.some(0.4, accumulating=False, item_length=2)
        else:
            entry = {"time": self.time()} | ({"bays": 2, "levels": 2, "size": [12, 1, 2]} if kind == "rack" else {})
        entry |= self.some(0.12, release=self.valve(), take="listed") or self.some(0.12, accept=self.valve())
        name = self.add(kind, position=self.place(), **entry)
        if "patience" in entry:
            self.join(f"{name}.timeout", "done")
        return name

    def carry(self, sender: str, receiver: str, **properties: Any) -> str:
        if self.dice.random() < 0.25:
            mover = self.pick("cart", "team")
            if self.elements.get(receiver, {}).get("accumulating") is False:
                mover = self.add(
                    "mover", speed="12 / 1 min"
                )  # A shared one could wait for a gap that only it can make.
            properties |= {"by": mover, **self.some(0.3, priority="item.rank", preempt=True)}
        self.join(sender, receiver, **properties)
        return receiver

    def section(self, last: str) -> str:
        """Adds a piece of line after `last`, and gives its end."""
        totals = {"mass": "item.mass"}
        shape = self.pick("plain", "plain", "plain", "branch", "branch", "batch", "fork", "parts", "rework", "lanes")
        if shape == "branch":
            route = self.pick("first", "random", "shortest", "round_robin")
            self.elements[last]["route"] = route
            side, end = self.stage(), self.stage()
            self.carry(last, side, **({"when": self.pick("item.rank == 1", self.valve())} if route == "first" else {}))
            self.carry(last, end)
            return self.carry(side, end)
        if shape == "rework":
            self.keeps = True  # A second lap would take a second bed.
            start = self.carry(last, self.add("queue", priority="item.rank", on_enter="item.laps += 1"))
            end = self.carry(start, self.add("server", position=self.place(), **self.server()))
            self.loop_heads.add(start)
            self.carry(end, start, when="item.laps % 3 == 1")
            return self.carry(end, self.stage())
        if shape == "lanes":
            self.elements[last]["route"] = "random"
            end = self.stage()
            lanes = [self.carry(last, self.add("queue", **self.some(0.5, priority="item.rank"))) for _ in range(2)]
            for lane in lanes:
                self.carry(self.carry(lane, self.stage()), end)
            self.add("jockey", lines=lanes)
            return end
        if shape == "batch":
            options = self.some(0.5, temporary=True, by="item.rank")
            batch = self.carry(last, self.add("batch", size=3, timeout="5 min", totals=totals, **options))
            end = self.carry(batch, self.stage())
            return self.carry(end, self.add("split")) if "temporary" in options else end
        if shape == "fork":
            fork = self.carry(last, self.add("split", into=2, on_enter="item.mass /= 2; item.family = item.id"))
            end = self.add("combine", recipe={"twin": 1}, match="item.family", totals=totals)
            self.carry(f"{fork}.original", end)
            self.carry(self.carry(f"{fork}.out", self.stage(may_lose=False)), f"{end}.twin")
            return end
        if shape == "parts":
            end = self.carry(last, self.add("combine", recipe={"part": 2}, **self.some(0.5, container=True)))
            self.carry(self.add("source", interarrival=0, when_blocked="pause", on_create=PART), f"{end}.part")
            return end
        return self.carry(last, self.stage())

    def add_line(self) -> None:
        self.add("sink", "done", on_enter="gone += item.mass", position=self.place())
        arrivals = {"interarrival": self.time(self.pick(1, 2)), "when_blocked": self.pick("drop", "backlog", "pause")}
        marks = "item.mass = 1; item.laps = 0; item.rank = choice([0, 1, 2])"
        last = self.add("source", "door", limit=30, on_create=marks, on_refuse="gone += 1", **arrivals)
        for _ in range(self.pick(2, 3, 4, 5)):
            last = self.section(last)
        self.carry(last, "done")

    def stop_and_resume(self) -> list[Entry]:
        in_step = ("sky", "land", "weir") if self.elements["sky"]["step"] == FOLLOWING_RAIN["step"] else ()
        name = self.pick(*(name for name in self.elements if name not in ("aisles", *in_step)))
        start = self.dice.randrange(80)
        self.stopped.add(name)
        return [
            {"at": f"{start} min", "do": f'stop({name}, "halt")'},
            {"at": f"{start + self.pick(1, 4, 9)} min", "do": f'resume({name}, "halt")'},
        ]
