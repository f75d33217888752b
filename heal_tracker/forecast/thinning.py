"""Where paths are too many to follow, some of the lightest stand for their neighbours."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import NamedTuple, TypeVar

from heal_tracker.forecast.chain import Chain, ChainNode
from heal_tracker.forecast.distribution import grain_for, thinned
from heal_tracker.forecast.paths import Memory, Paths, Times

T = TypeVar("T")
GOLDEN = (5**0.5 - 1) / 2  # a step that spreads evenly and never repeats
FEW_STATES = 60  # at one step; so few are all followed, however light
LEAST_SHARE = 0.2
FINEST_GRAIN = 1 / 3_000
TAIL = 1e-4  # so little chance that one path can stand for every kind of future


class Precision(NamedTuple):
    """How many paths are followed before the lightest are thinned."""

    new_states: int  # at one step; each costs runs of the rules
    paths: int  # at one step; each costs only arithmetic
    effort: int  # in runs. Past it, both limits shrink.

    def after(self, effort: int) -> "Precision":
        share = max(LEAST_SHARE, min(1.0, self.effort / (effort + 1)))
        return Precision(max(4, int(self.new_states * share)), int(self.paths * share), self.effort)


FINE = Precision(new_states=500, paths=1_000, effort=700_000)
# For the mind, which takes hundreds of steps, and after played histories, which are a sample.
COARSE = Precision(new_states=500, paths=700, effort=20_000)
# While hits keep coming, hardly any two paths meet, and each hit can fall in dozens of ways.
UNDER_HITS = Precision(new_states=150, paths=700, effort=5_000)


class _Likeness(NamedTuple):
    """What tells whether two states have much the same future."""

    kind: Hashable
    rank: tuple[int, int]
    under_hits: bool


class _Place(NamedTuple):
    rank: Hashable
    memory: Memory
    node: ChainNode
    times: Times


class Thinner:
    def __init__(self, chain: Chain, precision: Precision) -> None:
        self.precision = precision
        self._forecasting = chain.game.forecasting
        self._likeness = lru_cache(maxsize=2_000)(self._find_likeness)
        self._offsets = Random(0)  # fixed, so that a situation always has the same forecast

    def pick(self, weighted: list[tuple[T, float]], grain: float) -> list[tuple[T, float]]:
        """A new offset each time keeps the errors from adding up."""
        return thinned(weighted, grain, self._offsets.random(), GOLDEN)

    def thin(self, paths: Paths, effort: int) -> Paths:
        places = list(paths)
        new = {node for _, node, _ in places if node.edges is None}
        under_hits = any(self._likeness(node).under_hits for _, node, _ in places)
        limits = (UNDER_HITS if under_hits else self.precision).after(effort)
        crowded = len(new) > min(limits.new_states, FEW_STATES)
        # Past its effort, a forecast is thinned at every step, so that it comes to an end.
        spent = effort > limits.effort
        too_many = spent or sum(len(times) for _, _, times in places) > limits.paths
        if not (crowded or too_many):
            return paths
        lines = []
        in_tail = spent and not under_hits and paths.chance < TAIL
        for group in self._groups(places, in_tail):
            line = [
                ((place, time), chance)
                for place in sorted(group, key=itemgetter(0))
                for time, chance in sorted(place.times.items())
            ]
            unknown = sum(place.node.edges is None for place in group)
            lines.append((line, crowded and unknown * limits.paths > len(line) * limits.new_states))
        # Only the groups whose paths need states of their own share the narrower limit.
        costly_paths = [chance for line, costly in lines if costly for _, chance in line]
        narrow = grain_for(costly_paths, limits.new_states)
        wide = 1 / limits.paths if too_many else FINEST_GRAIN
        kept = Paths()
        for line, costly in lines:
            grain = max(narrow if costly else 0, wide)
            for (place, time), chance in self.pick(line, grain):
                kept.add(place.memory, place.node, {time: chance})
        return kept

    def _groups(
        self, places: list[tuple[Memory, ChainNode, Times]], in_tail: bool
    ) -> list[list[_Place]]:
        """Paths trade weight only with those that have come as far, to the same kind of future."""
        groups: defaultdict[Hashable, list[_Place]] = defaultdict(list)
        for memory, node, times in places:
            likeness = self._likeness(node)
            timers = tuple([(alarm.timer, alarm.saved) for alarm in memory.alarms])
            alarms = tuple([alarm.seconds for alarm in memory.alarms])
            since = sum([time for _, time in memory.since])
            rank = (likeness.rank, alarms, since, min(times))
            kind = None if in_tail else likeness.kind
            groups[kind, memory.secured, timers].append(_Place(rank, memory, node, times))
        return list(groups.values())

    def _find_likeness(self, node: ChainNode) -> _Likeness:
        character = node.state.character
        future = self._forecasting.kind_of_future(character)
        return _Likeness(
            kind=(future, node.reached, len(node.state.orders)),
            rank=(character.penalty, node.harm),
            under_hits=any(each.acts_in and each.can_harm for each in character.effects),
        )
