"""Random small networks against the exact stationary solution of their Markov chains."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

SINK = 3
GATE_RATES = (0.6, 0.2)  # Of opening and of shutting.


@dataclass
class Node:
    """A priority queue, in which items may lose patience, and its server."""

    arrivals: tuple[float, float]  # By rank.
    room: int
    impatience: float
    valve: str  # "gate" follows an independent on-off process; "crowd" is shut while the next server holds an item.
    places: int
    speed: float
    route: str  # "random" waits for the way drawn; "first" takes any with room; "back" sends rank 0 round again.
    targets: tuple[int, ...]


def random_nodes(seed):
    dice = random.Random(seed)
    loops = seed % 2 == 1
    wide = dice.randrange(3)
    routes = [dice.choice(["random", "first"]), dice.choice(["random", "first"]), "back" if loops else "first"]
    targets = [(1, 2), (2, SINK) if routes[1] == "random" else (2,), (dice.randrange(3), SINK) if loops else (SINK,)]
    return [
        Node(
            arrivals=(dice.choice([0.5, 1]), dice.choice([0.25, 0.5])) if i == 0 else (dice.choice([0, 0.3]), 0),
            room=2 if i == wide else 1,
            impatience=dice.choice([0, 0.3]),
            valve=dice.choice(["", "gate", "" if loops or i == 2 else "crowd"]),
            places=dice.choice([1, 2]) if i == 2 else 1,
            speed=dice.choice([0.75, 1, 1.5]),
            route=routes[i],
            targets=targets[i],
        )
        for i in range(3)
    ]


def model_of(nodes):
    elements = {
        "opener": {"type": "source", "rate": GATE_RATES[0], "when_blocked": "drop"},
        "gate": {"type": "server", "time": f"exponential(1 / {GATE_RATES[1]})"},
        "shut": {"type": "sink"},
        f"q{SINK}": {"type": "sink"},
    }
    connect = ["opener -> gate -> shut"]
    for i, node in enumerate(nodes):
        for rank, rate in enumerate(node.arrivals):
            source = {"type": "source", "rate": rate, "when_blocked": "drop", "on_create": f"item.rank = {rank}"}
            elements[f"in{i}{rank}"] = source
            connect.append(f"in{i}{rank} -> q{i}")
        queue = {"type": "queue", "capacity": node.room, "priority": "item.rank", "split_by": "item.rank"}
        queue |= {"patience": f"exponential(1 / {node.impatience})"} if node.impatience else {}
        queue |= {"release": "gate.full" if node.valve == "gate" else f"s{i + 1}.empty"} if node.valve else {}
        server = {"type": "server", "capacity": node.places, "time": f"exponential(1 / {node.speed})"}
        server |= {"on_exit": "item.rank = 1"} if node.route == "back" else {"route": node.route}
        elements |= {f"q{i}": queue, f"s{i}": server}
        connect.append(f"q{i} -> s{i}")
        for target in node.targets:
            rework = {"when": "item.rank == 0"} if node.route == "back" and target != SINK else {}
            connect.append({"from": f"s{i}", "to": f"q{target}", **rework})
    run = {"until": 10_000, "warmup": 100, "replications": 20}
    return {"sluice": 1, "run": run, "elements": elements, "connect": connect}


class State:
    """The ranks that wait and that are served at each node, and the finished items in the order of finishing."""

    def __init__(self, nodes, key):
        self.nodes = nodes
        self.gate, waiting, working, finished = key
        self.waiting, self.working, self.finished = [*map(list, waiting)], [*map(list, working)], [*finished]

    def key(self):
        waiting, working = (tuple(tuple(sorted(ranks)) for ranks in part) for part in (self.waiting, self.working))
        return self.gate, waiting, working, tuple(self.finished)

    def content(self, i):
        return len(self.working[i]) + sum(node == i for node, _, _ in self.finished)

    def has_room(self, i):
        return i == SINK or len(self.waiting[i]) < self.nodes[i].room

    def start_one(self, i):
        node = self.nodes[i]
        shut = (node.valve == "gate" and not self.gate) or (node.valve == "crowd" and self.content(i + 1))
        if shut or not self.waiting[i] or self.content(i) == node.places:
            return False
        self.waiting[i].sort()
        self.working[i].append(self.waiting[i].pop())
        return True

    def pass_one(self, i):
        """The item that has waited longest for room in queue `i` takes it, unless it has room where it would rather."""
        for entry in self.finished:
            if next(filter(self.has_room, entry[2]), None) == i:
                if i == 2 and entry[2] == (1, 2) and self.start_one(1):
                    return True  # A sender chooses once the moves below it are done.
                self.finished.remove(entry)
                if i != SINK:
                    self.waiting[i].append(entry[1])
                return True
        return False

    def settled(self):
        """Makes the moves that take no time, downstream first."""
        while self.pass_one(SINK) or any(self.start_one(i) or self.pass_one(i) for i in (2, 1, 0)):
            pass
        return self.key()


def transitions(nodes, key):
    state = State(nodes, key)
    state.gate = not state.gate
    yield state.settled(), GATE_RATES[key[0]]
    for i, node in enumerate(nodes):
        for rank, rate in enumerate(node.arrivals):
            if rate and (state := State(nodes, key)).has_room(i):
                state.waiting[i].append(rank)
                yield state.settled(), rate
        for rank in key[1][i] if node.impatience else ():
            (state := State(nodes, key)).waiting[i].remove(rank)
            yield state.settled(), node.impatience
        for rank in key[2][i]:
            ways = [(target,) for target in node.targets] if node.route == "random" else [node.targets]
            for way in ways:
                (state := State(nodes, key)).working[i].remove(rank)
                state.finished.append((i, 1, way[rank:]) if node.route == "back" else (i, rank, way))
                yield state.settled(), node.speed / len(ways)


def stationary(nodes):
    """Finds every state that can be reached, and steps the uniformised chain until it stands still."""
    keys = [(False, ((),) * 3, ((),) * 3, ())]
    numbers, entries = {keys[0]: 0}, []
    for source, key in enumerate(keys):
        for target, rate in transitions(nodes, key):
            if numbers.setdefault(target, len(keys)) == len(keys):
                keys.append(target)
            entries += [(rate, numbers[target], source), (-rate, source, source)]
    rates, rows, columns = zip(*entries, strict=True)
    step = sparse.csr_array((rates, (rows, columns))) / 16
    shares = np.full(len(keys), 1 / len(keys))
    while np.abs(change := step @ shares).sum() > 1e-9:
        shares += change
    return zip((State(nodes, key) for key in keys), shares, strict=True)


@pytest.mark.parametrize("seed", range(6))
def test_a_network_matches_its_chain(shell, seed):
    nodes = random_nodes(seed)
    exact = defaultdict(float)
    for state, share in stationary(nodes):
        for i, node in enumerate(nodes):
            exact[f"q{i}.content.mean"] += share * len(state.waiting[i])
            exact[f"q{i}.reneged"] += share * len(state.waiting[i]) * node.impatience * 9900
            exact[f"s{i}.content.mean"] += share * state.content(i)
            exact[f"s{i}.utilization"] += share * len(state.working[i]) / node.places
            exact[f"s{i}.state.blocked"] += share * (state.content(i) > 0 and not state.working[i])
        exact["urgent_waiting"] += share * sum(state.waiting[0])
        exact["urgent_entering"] += share * state.has_room(0) * nodes[0].arrivals[1]
    urgent_wait = exact.pop("urgent_waiting") / exact.pop("urgent_entering")
    if nodes[2].targets[0] != 0:  # Else rework enters too.
        exact["q0.stay[1].mean"] = urgent_wait
    Path("network.yaml").write_text(json.dumps(model_of(nodes)))
    results = json.loads(shell("sluice run network.yaml --json").stdout)["results"]
    for name, value in exact.items():
        assert results[name]["mean"] == pytest.approx(value, abs=2.5 * results[name]["half_width"] + 1e-6), name
