"""The emergency department and the assembly plant of examples/ in SimPy. They keep fewer statistics than Sluice."""

import heapq
import itertools
import math
from collections.abc import Callable

import simpy
from simpy.events import ProcessGenerator
from simpy.resources.resource import Request

from bench.simpy_models import Shop

HOUR = 60
DAY = 24 * HOUR


def lognormal(shop: Shop, mean: float, sd: float) -> Callable[[], float]:
    variance = math.log(1 + (sd / mean) ** 2)
    mu, sigma = math.log(mean) - variance / 2, math.sqrt(variance)
    return lambda: shop.random.lognormvariate(mu, sigma)


class Rostered:
    """A priority resource whose capacity follows the clock, which SimPy's own cannot. Work under way is finished."""

    def __init__(self, env: simpy.Environment, roster: Callable[[float], int]) -> None:
        self.env = env
        self.free = 0
        self.waiting: list[tuple[float, int, simpy.Event]] = []
        self.order = itertools.count()
        env.process(self.follow(roster))

    def follow(self, roster: Callable[[float], int]) -> ProcessGenerator:
        on_duty = 0
        while True:
            change = roster(self.env.now) - on_duty
            on_duty += change
            self.release(change)
            yield self.env.timeout(2 * HOUR)

    def request(self, rank: float = 0) -> simpy.Event:
        turn = self.env.event()
        heapq.heappush(self.waiting, (rank, next(self.order), turn))
        self.release(0)
        return turn

    def release(self, units: int = 1) -> None:
        self.free += units
        while self.free > 0 and self.waiting:
            self.free -= 1
            heapq.heappop(self.waiting)[2].succeed()


def is_daytime(time: float) -> bool:
    return 8 * HOUR <= time % DAY < 22 * HOUR


def doctor_roster(time: float) -> int:
    return 2 if not is_daytime(time) else 3 if time // DAY % 7 >= 5 else 4


def emergency_department(shop: Shop) -> None:
    env, draw = shop.env, shop.random
    nurses = Rostered(env, lambda time: 2 if is_daytime(time) else 1)
    doctors = Rostered(env, doctor_roster)
    cubicles = simpy.PriorityResource(env, 20)
    lab_time = lognormal(shop, 50, 20)

    def patient(acuity: int) -> ProcessGenerator:
        created = env.now
        yield nurses.request()
        yield env.timeout(draw.triangular(2, 9, 4))
        nurses.release()
        with cubicles.request(acuity) as bed:
            yield bed if acuity == 0 else bed | env.timeout(draw.expovariate(1 / (4 * HOUR)))
            if not bed.triggered:
                return
            yield env.timeout(3)
            yield doctors.request(acuity)
            yield env.timeout(draw.gammavariate(2, (40, 22, 14)[acuity] / 2))
            doctors.release()
            if draw.random() < (0.9, 0.6, 0.25)[acuity]:
                yield env.timeout(lab_time())
                yield doctors.request(acuity - 0.5)
                yield env.timeout(draw.uniform(4, 12))
                doctors.release()
                if draw.random() < (0.7, 0.3, 0.05)[acuity]:
                    yield env.timeout(draw.expovariate(1 / (2 * HOUR)))
        shop.finish(created)

    def arrivals() -> ProcessGenerator:
        peak = 8
        while True:
            yield env.timeout(draw.expovariate(peak / HOUR))
            hour = env.now % DAY / HOUR
            if draw.random() * peak < (3 if hour < 8 else 8 if hour < 20 else 5):
                env.process(patient(draw.choices((0, 1, 2), cum_weights=(10, 50, 100))[0]))

    env.process(arrivals())


CHANGEOVER = ((0, 6, 9), (5, 0, 7), (10, 6, 0))


class Cell:
    def __init__(self, shop: Shop, crew: simpy.Resource, work: float) -> None:
        self.shop = shop
        self.crew = crew
        self.cards = simpy.Resource(shop.env, 4)
        self.machine = simpy.Resource(shop.env)
        self.work_time = lognormal(shop, work, 0.6)
        self.model: int | None = None
        self.uptime = self.draw_uptime()

    def draw_uptime(self) -> float:
        return self.shop.random.expovariate(1 / (10 * HOUR))

    def work(self, model: int) -> ProcessGenerator:
        env = self.shop.env
        left = self.work_time() + (0 if self.model is None else CHANGEOVER[self.model][model])
        self.model = model
        while self.uptime < left:
            yield env.timeout(self.uptime)
            left -= self.uptime
            with self.crew.request() as mechanic:
                yield mechanic
                yield env.timeout(self.shop.random.expovariate(1 / 20))
            self.uptime = self.draw_uptime()
        self.uptime -= left
        yield env.timeout(left)


def assembly_plant(shop: Shop) -> None:
    env = shop.env
    crew = simpy.Resource(env)
    cells = [Cell(shop, crew, 4.4 if i == 8 else 4) for i in range(12)]
    motors = simpy.Container(env, capacity=10, init=10)
    marriage = simpy.Resource(env)

    def body(number: int) -> ProcessGenerator:
        created = env.now
        held: tuple[simpy.Resource, Request] | None = None
        for index, cell in enumerate(cells):
            if index == 6 and held:
                place = marriage.request()
                yield place
                held[0].release(held[1])
                held = marriage, place
                yield motors.get(1)
            with cell.machine.request() as turn:
                yield turn
                card = cell.cards.request()
                yield card
                if held:
                    held[0].release(held[1])
                else:
                    env.process(body(number + 1))
                held = cell.cards, card
                yield from cell.work(number // 20 % 3)
        if held:
            held[0].release(held[1])
        shop.finish(created)

    def make_motors() -> ProcessGenerator:
        while True:
            yield env.timeout(shop.random.expovariate(1 / 4))
            yield motors.put(1)

    env.process(body(0))
    env.process(make_motors())
