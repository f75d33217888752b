"""Pushing probability through a chain, a step at a time, and merging the paths that meet."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from heal_tracker.forecast import milestones
from heal_tracker.forecast.band import Harms
from heal_tracker.forecast.chain import Chain, ChainNode, Edge, State
from heal_tracker.forecast.milestones import Milestone
from heal_tracker.forecast.paths import Memory, Paths, Times, add_times
from heal_tracker.forecast.situation import Start
from heal_tracker.forecast.thinning import FEW_STATES, Precision, Thinner
from heal_tracker.model.character import Character
from heal_tracker.model.clock import DAY

MOST_STEPS = 60_000  # more than the largest monitor takes to heal a point at a time
MOST_NODES = 4_000
NOTHING_LEFT = 1e-11  # of the chance that is still to be followed
PUSHES_PER_RUN = 60  # that cost as much as running a rule once


class _Interruption(NamedTuple):
    """A path that an alarm catches part-way along an edge."""

    rank: tuple[int, ...]
    memory: Memory
    begun: State
    seconds: int  # along the edge


class Flow:
    """Where all the probability of one forecast went."""

    def __init__(self, chain: Chain, precision: Precision) -> None:
        self.milestones: dict[Milestone, Times] = {milestone: {} for milestone in Milestone}
        self.ended: Times = {}
        self.ends: defaultdict[Character, float] = defaultdict(float)
        self.unfinished = 0.0
        self._chain = chain
        self._thinner = Thinner(chain, precision)
        self.harms = Harms()
        self._interrupted: defaultdict[Hashable, list[tuple[_Interruption, float]]]
        self._interrupted = defaultdict(list)
        self._pushes = 0
        # The mind comes back to the same states for years, so its paths are followed a day at a
        # time, and meet. The body's seldom come back, and meet best if all take each step together.
        self._by_day = chain.track.key == "mind"
        self._waiting: defaultdict[int, Paths] = defaultdict(Paths)  # by day, or all under 0

    @property
    def effort(self) -> int:
        return self._chain.runs + self._pushes // PUSHES_PER_RUN

    def follow(self, starts: Iterable[Start]) -> None:
        paths = Paths()
        for start in starts:
            node = self._chain.node(State(start.situation.character, start.situation.orders))
            paths.add(self._recall(start), node, {start.time: start.chance})
        self._arrive(paths)
        for _ in range(MOST_STEPS):
            if all(paths.chance < NOTHING_LEFT for paths in self._waiting.values()):
                return
            if len(self._chain.nodes) > MOST_NODES:
                self._chain.forget()
            paths = self._waiting.pop(min(self._waiting))
            self._arrive(self._step(self._thinner.thin(paths, self.effort)))
        for paths in self._waiting.values():
            for _, node, times in paths:
                self.unfinished += sum(times.values())
                self.harms.add(node.harm, times, 1.0)

    def _recall(self, start: Start) -> Memory:
        """Chart what was played, and say since when each milestone has held."""
        track, since = self._chain.track, dict[Milestone, int]()
        ends = [*(sighting.time for sighting in start.before), start.time][1:]
        for (time, character), until in zip(start.before, ends, strict=True):
            self.harms.add(track.harm(character), {time: start.chance}, 1.0)
            self.harms.add(track.harm(character), {until: start.chance}, -1.0)
            since = {each: since.get(each, time) for each in milestones.reached(character, track)}
        return Memory(since=frozenset(since.items()))

    # Coming to a state

    def _arrive(self, paths: Paths) -> None:
        for memory, node, times in paths:
            if self._by_day or node.alarms or node.reached - node.lasting - memory.secured:
                # Their day, or what they remember, depends on when they came.
                for time, chance in times.items():
                    self._reach(memory, node, {time: chance})
            else:
                self._reach(memory, node, times)

    def _reach(self, memory: Memory, node: ChainNode, times: Times) -> None:
        if memory.since or not node.reached <= memory.secured:
            memory = self._count_milestones(memory, node, times)
        if Milestone.WELL in memory.secured:
            add_times(self.ended, times)
            self.harms.add(node.harm, times, 1.0)
            return
        now = next(iter(times))
        if node.alarms or len(memory.alarms) != len(node.state.timers):
            alarms = [alarm for alarm in memory.alarms if alarm.timer in node.state.timers]
            alarms += [alarm._replace(seconds=now + alarm.seconds) for alarm in node.alarms]
            memory = replace(memory, alarms=tuple(sorted(alarms, key=attrgetter("seconds"))))
        self._waiting[now // DAY if self._by_day else 0].add(memory, node.rewound or node, times)

    def _count_milestones(self, memory: Memory, node: ChainNode, times: Times) -> Memory:
        before, since = dict(memory.since), []
        for milestone in node.reached - memory.secured:
            if milestone not in node.lasting:
                since.append((milestone, before.get(milestone, next(iter(times)))))
            elif milestone in before:
                add_times(self.milestones[milestone], {before[milestone]: sum(times.values())})
            else:
                add_times(self.milestones[milestone], times)
        return Memory(memory.alarms, memory.secured | node.lasting, frozenset(since))

    # Leaving it

    def _step(self, paths: Paths) -> Paths:
        following = Paths()
        for memory, node, times in paths:
            edges = self._chain.expand(node) if node.edges is None else node.edges
            self.harms.add(node.harm, times, 1.0)
            for character, share in node.ends.items():
                self._end(memory, character, times, share)
            for seconds, edge in edges.items():
                later = {time + seconds: chance for time, chance in times.items()}
                if memory.alarms and max(later) >= memory.alarms[0].seconds:
                    later = self._before_alarm(memory, node, seconds, edge, times)
                if later:
                    following.spread(memory, edge.targets, later)
                    self.harms.add(node.harm, later, -sum(edge.targets.values()))
                self._pushes += (len(times) + 4) * (len(edge.targets) + 3)
        self._ring_alarms(following)
        return following

    def _end(self, memory: Memory, character: Character, times: Times, share: float) -> None:
        """Nothing more happens, so whatever holds now holds for good."""
        chance, held = share * sum(times.values()), dict(memory.since)
        add_times(self.ended, times, share)
        for milestone, since in held.items():
            add_times(self.milestones[milestone], {since: chance})
        if Milestone.WELL not in held:
            self.ends[character] += chance

    def _before_alarm(
        self, memory: Memory, node: ChainNode, seconds: int, edge: Edge, times: Times
    ) -> Times:
        """When those paths arrive that are there before their alarm. The others are interrupted."""
        alarm, later, caught = memory.alarms[0], {}, 0.0
        line = self._interrupted[memory.secured, alarm.timer, alarm.saved]
        for time, chance in times.items():
            if time + seconds < alarm.seconds:
                later[time + seconds] = chance
                continue
            for begun, share in edge.begun:
                rank = (alarm.seconds, node.harm, time + seconds)
                line.append(
                    (_Interruption(rank, memory, begun, alarm.seconds - time), chance * share)
                )
                caught += chance * share
        self.harms.add(node.harm, {alarm.seconds: caught}, -1.0)
        return later

    def _ring_alarms(self, following: Paths) -> None:
        """Each interruption costs a state of its own, so they are thinned before any is made."""
        lines, self._interrupted = self._interrupted.values(), defaultdict(list)
        crowded = sum(map(len, lines)) > FEW_STATES
        grain = 1 / self._thinner.precision.after(self.effort).new_states
        for line in lines:
            if crowded:
                line = self._thinner.pick(sorted(line, key=lambda each: each[0].rank), grain)
            for (_, memory, begun, seconds), chance in line:
                now = memory.alarms[0].seconds
                ringing = tuple([alarm for alarm in memory.alarms if alarm.seconds == now])
                node = self._chain.at_alarm(begun, seconds, ringing)
                later = replace(memory, alarms=memory.alarms[len(ringing) :])
                following.add(later, node, {now: chance})
