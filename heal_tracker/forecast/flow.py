"""Pushing probability through a chain, a step at a time, and merging the paths that meet."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from heal_tracker.forecast.band import Harms
from heal_tracker.forecast.case import Case
from heal_tracker.forecast.chain import COUNTED, UNMARKED, Chain, Node
from heal_tracker.forecast.odds import When, thinned
from heal_tracker.forecast.work import Work
from heal_tracker.model.character import Character

Times = defaultdict[int, float]  # the chance of being there at each second
Paths = defaultdict[Node, Times]

MOST_STEPS = 60_000  # more than the largest monitor takes to heal a point at a time
MOST_NODES = 12_000
PUSHES_PER_SLICE = 2_000
PUSHES_PER_RUN = 40  # that cost as much as running a rule once
GOLDEN = 0.6180339887498949


class Detail(NamedTuple):
    """How many paths are followed before the lightest are thinned."""

    new_states: int  # at one step; each costs runs of the rules
    paths: int  # at one step; each costs only arithmetic
    effort: int  # in runs. Past it, both limits shrink.


FINE = Detail(new_states=160, paths=1_000, effort=150_000)
ROUGH = Detail(new_states=16, paths=60, effort=4_000)
LEAST_SHARE = 0.15


def _times() -> Times:
    return defaultdict(float)


class Flow:
    """Where all the probability of one case went."""

    def __init__(self, chain: Chain, detail: Detail, harms: Harms | None = None) -> None:
        self.milestones = [_times() for _ in UNMARKED]
        self.ended = _times()
        self.ends: defaultdict[Character, float] = defaultdict(float)
        self.unfinished = 0.0
        self._chain = chain
        self._detail = detail
        self._harms = harms
        self._asides: Paths = defaultdict(_times)
        self._pushes = 0
        self._runs_before = chain.runs

    @property
    def effort(self) -> int:
        return self._chain.runs - self._runs_before + self._pushes // PUSHES_PER_RUN

    def follow(self, case: Case) -> Work[None]:
        paths: Paths = defaultdict(_times)
        for waits, chance in _scenarios(case):
            paths[self._chain.node(case.character, case.visits, waits, UNMARKED)][0] += chance
        yield from self._run(paths)
        if self._harms and self._asides:
            # What was set aside bears on nothing but the chart.
            yield from Flow(self._chain, FINE._replace(paths=200), self._harms)._run(self._asides)

    def _run(self, paths: Paths) -> Work[None]:
        for step in range(MOST_STEPS):
            if sum(sum(times.values()) for times in paths.values()) < 1e-11:
                return
            if len(self._chain.nodes) > MOST_NODES:
                yield from self._forget(paths)
            paths = yield from self._thin(paths, step)
            paths = yield from self._step(paths)
        for node, times in paths.items():
            self.unfinished += sum(times.values())
            if self._harms:
                self._harms.add(node.harm, times, 0, 1.0)

    def _step(self, paths: Paths) -> Work[Paths]:
        following: Paths = defaultdict(_times)
        pause_at = self._pushes + PUSHES_PER_SLICE
        for node, times in paths.items():
            if node.edges is None:
                yield from self._chain.expand(node)
            self._note(node, times)
            for seconds, _, targets in node.edges or ():
                for target, share in targets:
                    there = following[target]
                    for time, chance in times.items():
                        there[time + seconds] += chance * share
                self._pushes += (len(times) + 2) * (len(targets) + 4)
                if self._pushes > pause_at:
                    pause_at = self._pushes + PUSHES_PER_SLICE
                    yield
        yield
        return following

    def _note(self, node: Node, times: Times) -> None:
        for milestone, ago in node.gains:
            _add(self.milestones[milestone], times, -ago, 1.0)
        for character, share in node.ends:
            _add(self.ended, times, 0, share)
            self.ends[character] += share * sum(times.values())
        if harms := self._harms:
            harms.add(node.harm, times, 0, 1.0)
            for seconds, share, _ in node.edges or ():
                harms.add(node.harm, times, seconds, -share)
            if node.aside:
                _add(self._asides[node.aside], times, 0, 1.0)
                # It ends at the harm that the main path has from the start: count that once.
                harms.add((node.edges or [])[0][2][0][0].harm, times, 0, -1.0)

    def _thin(self, paths: Paths, step: int) -> Work[Paths]:
        """Let some of the light paths stand for their neighbours, if there are too many."""
        detail = self._detail
        share = max(LEAST_SHARE, min(1.0, detail.effort / (self.effort + 1)))
        if sum(node.edges is None for node in paths) > detail.new_states * share:
            grain = 1 / (detail.new_states * share)
        elif sum(map(len, paths.values())) > detail.paths * share:
            grain = 1 / (detail.paths * share)
        else:
            return paths
        # Paths trade weight only with those that have passed the same milestones.
        groups: defaultdict[tuple[bool, ...], list[Node]] = defaultdict(list)
        for node in paths:
            counted = (mark == COUNTED for mark in node.state.marks)
            groups[(*counted, *(True for _ in node.gains), node.state.character.dead)].append(node)
        yield
        kept: Paths = defaultdict(_times)
        for nodes in groups.values():
            ranked = []
            for place, node in enumerate(nodes):
                state, times = node.state, paths[node]
                rank = (len(state.visits), state.character.penalty, node.harm)
                ranked.append((rank, min(times) + (node.due or 0), min(times), place))
                if place % 200 == 199:
                    yield
            line: list[tuple[tuple[Node, int], float]] = []
            for *_, place in sorted(ranked):
                node = nodes[place]
                line += [((node, time), chance) for time, chance in sorted(paths[node].items())]
            yield
            # A new offset at each step keeps the errors from adding up.
            for (node, time), chance in thinned(line, grain, (0.5 + step * GOLDEN) % 1):
                kept[node][time] = chance
            self._pushes += 4 * len(line)
            yield
        return kept

    def _forget(self, paths: Paths) -> Work[None]:
        """Free the states behind us, a few at a time."""
        nodes = self._chain.nodes
        for node in paths:
            node.edges = None
        while nodes:
            for _ in range(min(200, len(nodes))):
                nodes.popitem()[1].edges = None
            yield


def _add(total: Times, times: Times, delay: int, share: float) -> None:
    for time, chance in times.items():
        total[time + delay] += chance * share


def _scenarios(case: Case) -> Iterator[tuple[tuple[int, ...], float]]:
    """How long each visit waits. Helpers are taken to be early or late together."""
    whens = [When.of(dict(wait)) for wait in case.waits]
    cuts = sorted({0.0, 1.0, *(round(chance, 12) for when in whens for chance in when.reached)})
    for low, high in pairwise(cuts):
        yield tuple(when.if_ever((low + high) / 2) for when in whens), high - low
