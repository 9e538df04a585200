"""The same models in SimPy, written as its documentation suggests. They keep only the flow times' sum."""

import random
import time
from collections.abc import Callable

import simpy
from simpy.events import ProcessGenerator

from bench.networks import ARRIVAL_RATE, LEAVING, SERVERS, STRIDES


class Shop:
    def __init__(self, seed: int) -> None:
        self.env = simpy.Environment()
        self.random = random.Random(seed)
        self.finished = 0
        self.flow_time = 0.0

    def work(self) -> simpy.Timeout:
        return self.env.timeout(self.random.expovariate(1))

    def finish(self, created: float) -> None:
        self.finished += 1
        self.flow_time += self.env.now - created

    def arrivals(self, rate: float, life: Callable[[int], ProcessGenerator], station: int) -> ProcessGenerator:
        while True:
            yield self.env.timeout(self.random.expovariate(rate))
            self.env.process(life(station))


def single_queue(shop: Shop) -> None:
    desk = simpy.Resource(shop.env)

    def customer(_station: int) -> ProcessGenerator:
        created = shop.env.now
        with desk.request() as turn:
            yield turn
            yield shop.work()
        shop.finish(created)

    shop.env.process(shop.arrivals(0.8, customer, 0))


def transfer_line(shop: Shop, machines: int, places: int) -> None:
    buffers = [simpy.Store(shop.env, places) for _ in range(machines - 1)]

    def machine(i: int) -> ProcessGenerator:
        taken = 0.0
        while True:
            if i > 0:
                created = yield buffers[i - 1].get()
            else:
                # The supply makes its next part as soon as the one before is taken.
                created, taken = taken, shop.env.now
            yield shop.work()
            if i < machines - 1:
                yield buffers[i].put(created)
            else:
                shop.finish(created)

    for i in range(machines):
        shop.env.process(machine(i))


def open_network(shop: Shop, stations: int) -> None:
    desks = [simpy.Resource(shop.env, SERVERS) for _ in range(stations)]

    def customer(station: int) -> ProcessGenerator:
        created = shop.env.now
        while True:
            with desks[station].request() as turn:
                yield turn
                yield shop.work()
            if shop.random.random() < LEAVING:
                shop.finish(created)
                return
            station = (station + shop.random.choice(STRIDES)) % stations

    for station in range(stations):
        shop.env.process(shop.arrivals(ARRIVAL_RATE, customer, station))


def measure(build: Callable[[Shop], None], until: float, replications: int) -> tuple[float, float]:
    """Items finished per CPU second, and their mean flow time."""
    started = time.process_time()
    finished, flow_time = 0, 0.0
    for seed in range(replications):
        shop = Shop(seed)
        build(shop)
        shop.env.run(until)
        finished += shop.finished
        flow_time += shop.flow_time
    return finished / (time.process_time() - started), flow_time / finished
