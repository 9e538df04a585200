"""The hybrid models of bench/models in SciPy, and their event times by closed form."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from scipy.integrate import solve_ivp

State = Sequence[float]
Law = Callable[[float, State], list[float]]
FAST = 2.7e6
SLOW = 3.5651205


def to_level(
    law: Law, span: tuple[float, float], state: State, level: float, direction: int, **options: object
) -> tuple[float, list[float]] | None:
    """The time and the state at which the first entry of the state crosses `level`, if it does."""

    def event(_time: float, now: State) -> float:
        return now[0] - level

    vars(event).update(terminal=True, direction=direction)
    solver: Any = solve_ivp
    found = solver(law, span, state, events=event, **options)
    return (float(found.t[-1]), list(found.y[:, -1])) if found.status == 1 else None


def ball(method: str, tolerance: float) -> list[float]:
    times = [0.0]
    state = [10.0, 0.0]
    options = {"method": method, "rtol": tolerance, "atol": tolerance}
    while hit := to_level(lambda _, y: [y[1], -9.81], (times[-1], 23.8), state, 0, -1, **options):
        times.append(hit[0])
        state = [0.0, -0.9 * hit[1][1]]
    return times[1:]


def exact_ball() -> list[float]:
    fall = math.sqrt(20 / 9.81)
    return [fall * (19 - 18 * 0.9**bounce) for bounce in range(20)]


def stiff_mode(switches: int) -> tuple[float, float, float, int]:
    """The fast state's offset, the slow one's target, and the level and direction of the next switch."""
    return (0.4, 5.5, 5.8, 1) if switches % 2 == 0 else (-0.3, 2.73, 2.5, -1)


def stiff_switch(method: str, tolerance: float) -> list[float]:
    def law(_time: float, y: State) -> list[float]:
        return [FAST * (y[1] + offset - y[0]), SLOW * (target - y[1])]

    times = [0.0]
    state = [4.2, 0.3]
    options = {"method": method, "rtol": tolerance, "atol": tolerance, "jac": lambda *_: [[-FAST, FAST], [0, -SLOW]]}
    while True:
        offset, target, level, direction = stiff_mode(len(times) - 1)
        hit = to_level(law, (times[-1], 5.5), state, level, direction, **options)
        if hit is None:
            return times[1:]
        times.append(hit[0])
        state = hit[1]


def exact_stiff_switch() -> list[float]:
    """Long before each switch, the fast state's own decay has fallen below any rounding."""
    times = [0.0]
    slow = 0.3
    for switches in range(5):
        offset, target, level, _ = stiff_mode(switches)
        gap = (level - offset - target) * (FAST - SLOW) / FAST
        times.append(times[-1] + math.log((slow - target) / gap) / SLOW)
        slow = target + gap
    return times[1:]
