"""Larger models, written out element by element so that loading them is part of the measure."""

SERVERS = 2
ARRIVAL_RATE = 0.3
LEAVING = 0.2
STRIDES = (1, 17, 293)


def transfer_line(machines: int, places: int) -> str:
    """Machines with small buffers between them, never short of parts."""
    elements = ["parts: {type: source, interarrival: 0, when_blocked: pause}", "done: {type: sink}"]
    chain = ["parts"]
    for i in range(machines):
        if i > 0:
            elements.append(f"buffer{i}: {{type: queue, capacity: {places}}}")
            chain.append(f"buffer{i}")
        elements.append(f"machine{i}: {{type: server, time: exponential(1)}}")
        chain.append(f"machine{i}")
    return _model(elements, [" -> ".join([*chain, "done"])])


def open_network(stations: int) -> str:
    """Each station is M/M/2 at a load of 0.75, and an item visits five on average."""
    elements = ["done: {type: sink}"]
    connections = []
    for i in range(stations):
        elements += [
            f"door{i}: {{type: source, rate: {ARRIVAL_RATE}}}",
            f"line{i}: {{type: queue}}",
            f"desk{i}: {{type: server, capacity: {SERVERS}, time: exponential(1)}}",
        ]
        connections += [f"door{i} -> line{i} -> desk{i}", f"{{from: desk{i}, to: done, weight: {LEAVING}}}"]
        onward = (1 - LEAVING) / len(STRIDES)
        connections += [
            f"{{from: desk{i}, to: line{(i + stride) % stations}, weight: {onward:.6}}}" for stride in STRIDES
        ]
    return _model(elements, connections)


def _model(elements: list[str], connections: list[str]) -> str:
    return "\n".join(
        [
            "sluice: 1",
            "run: {until: 10, replications: 1}",
            "elements:",
            *(f"  {element}" for element in elements),
            "connect:",
            *(f"  - {connection}" for connection in connections),
            "",
        ]
    )
