"""Forecasts in words."""

from heal_tracker.forecast.distribution import TOLERANCE, Distribution
from heal_tracker.forecast.forecaster import Forecast
from heal_tracker.model.clock import DAY, HOUR, MINUTE, MONTH, YEAR
from heal_tracker.model.rolls import percent
from heal_tracker.model.words import counted

# Each unit, and the span from which it is used.
_UNITS = (
    ("year", YEAR, 2 * YEAR),
    ("month", MONTH, 4 * MONTH),
    ("day", DAY, 2 * DAY),
    ("hour", HOUR, 2 * HOUR),
    ("minute", MINUTE, 2 * MINUTE),
    ("second", 1, 0),
)
_WORTH_SAYING = 0.005


def _unit(seconds: int) -> tuple[str, int]:
    return next((name, size) for name, size, least in _UNITS if seconds >= least or seconds == size)


def _rounded(seconds: int, size: int) -> int:
    return (2 * seconds + size) // (2 * size)


def _in_units(seconds: int) -> tuple[int, str]:
    name, size = _unit(seconds)
    return _rounded(seconds, size), name


def about(seconds: int) -> str:
    """A span, rounded to one unit: `6 days`."""
    return counted(*_in_units(seconds))


def _beside(seconds: int, other: int) -> str:
    """A span, without its unit if that is the unit of the other."""
    number, unit = _in_units(seconds)
    return f"{number:,}" if unit == _in_units(other)[1] else about(seconds)


def _likely(when: Distribution) -> str:
    middle = when.if_ever(0.5)
    return about(middle) if len(when.times) == 1 else f"about {about(middle)}"


def _spread(when: Distribution) -> str:
    low, middle, high = (when.if_ever(share) for share in (0.1, 0.5, 0.9))
    if not high:
        return "now"
    if not middle:
        return f"now, or up to {about(high)}"
    if about(low) == about(high):
        return _likely(when)
    size = _unit(middle)[1]
    if DAY <= size <= low and high < 1000 * size:
        return f"{_likely(when)} ({_rounded(low, size):,} to {_rounded(high, size):,})"
    if _in_units(low)[1] == _in_units(high)[1]:
        return f"{_likely(when)} ({_beside(low, middle)} to {_beside(high, middle)})"
    return f"{_likely(when)} ({about(low) if low else 'now'} to {about(high)})"


def in_time(when: Distribution) -> str:
    """`now`, or `in about 6 days (5 to 9)`: of the cases in which it happens at all."""
    return f"in {_spread(when)}" if when.if_ever(0.5) else _spread(when)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _well(when: Distribution, subject: str = "Well") -> str:
    return f"{subject} {in_time(when)}" if when.if_ever(0.9) else subject


def _healing(forecast: Forecast) -> str:
    """For those who live."""
    well = forecast.well
    if not well.ever:
        return forecast.stuck_for
    if forecast.stuck >= _WORTH_SAYING:
        chance = percent(well.ever / (1 - forecast.dies))
        return f"{chance} chance to heal, in {_likely(well)}"
    return f"well in {_likely(well)}" if well.if_ever(0.5) else "well"


def phrase(forecast: Forecast) -> str:
    """For the card."""
    well, dies = forecast.well, forecast.dies
    if dies == 1:
        return "Dead" if forecast.dead else "Will die without help"
    if dies and forecast.dead:
        return f"{_sentence(percent(1 - dies))} chance of revival. If so, {_healing(forecast)}"
    if dies:
        return f"{_sentence(percent(dies))} chance to die. If not, {_healing(forecast)}"
    if not well.ever:
        return f"Will not heal: {forecast.stuck_for}"
    if forecast.stuck < _WORTH_SAYING:
        return _well(well)
    how = "unaided" if forecast.unaided else "under this care"
    return f"{_sentence(percent(well.ever))} chance to heal {how}. If so, {_likely(well)}"


def mind_phrase(forecast: Forecast) -> str:
    """Empty if the mind has nothing to heal, or will not live to."""
    mind = forecast.mind
    if mind is None or mind.dies == 1:
        return ""
    if not mind.well.ever:
        return "Mind will not heal"
    if mind.stuck >= _WORTH_SAYING:
        chance = _sentence(percent(mind.well.ever))
        return f"{chance} chance that the mind heals. If so, {_likely(mind.well)}"
    return _well(mind.well, "Mind well")


def details(forecast: Forecast) -> list[str]:
    """What `phrase` leaves out, one fact to a line."""
    if forecast.dies == 1:
        return []
    lines = []
    if forecast.well.ever and forecast.stuck >= _WORTH_SAYING:
        lines.append(
            f"{_sentence(percent(forecast.stuck))} chance not to heal: {forecast.stuck_for}"
        )
    if forecast.on_feet.by(0) < 1 - forecast.dies - TOLERANCE:
        lines.append(_milestone("on their feet", forecast.on_feet))
    if forecast.unhindered not in (forecast.on_feet, forecast.well):
        lines.append(_milestone("free of injury penalties", forecast.unhindered))
    if mind := mind_phrase(forecast):
        lines.append(mind)
    return lines


def _milestone(state: str, when: Distribution) -> str:
    if not when.ever:
        return f"Will not be {state} without help"
    if when.ever > 1 - _WORTH_SAYING:
        return f"{_sentence(state)} {in_time(when)}"
    then = f"in {_likely(when)}" if when.if_ever(0.5) else "from now on"
    return f"{_sentence(percent(when.ever))} chance to be {state}. If so, {then}"


def difference(with_it: Forecast, without: Forecast) -> str:
    """What a treatment changes: `Well in 2 days instead of 9`."""
    if changed := changes(with_it, without):
        return changed
    if with_it.dies == 1:
        return "Does not revive them" if with_it.dead else "Does not save them"
    if not with_it.well.ever:
        return f"Still will not heal: {with_it.stuck_for}"
    return f"Still {_healing(with_it)}" if with_it.stuck < _WORTH_SAYING else "Makes no difference"


def changes(with_it: Forecast, without: Forecast) -> str:
    """As `difference`, but empty if there is none."""
    if percent(with_it.dies) == percent(without.dies):
        facts = [_chance_to_heal(with_it, without), _time_to_heal(with_it, without)]
    elif with_it.dies == 1:
        facts = ["kills them"]
    else:
        # Beside another chance of surviving, the survivors' times say little.
        slight = abs(with_it.dies - without.dies) <= 0.1 and without.well.ever
        then = _time_to_heal(with_it, without) if slight else f"then {_healing(with_it)}"
        facts = [_chance_to_live(with_it, without), then]
    if with_it.mind_well.ever and with_it.dies == without.dies:
        facts.append(_sooner_or_later("mind well", with_it.mind_well, without.mind_well))
    return ". ".join(_sentence(fact) for fact in facts if fact)


def _chance_to_live(with_it: Forecast, without: Forecast) -> str:
    verb, lives = "revive" if without.dead else "save", 1 - with_it.dies
    if not with_it.dies:
        return f"{verb}s them"
    if not without.dies:
        return f"{percent(with_it.dies)} chance that it kills them"
    if without.dies < 1:
        return f"{percent(lives)} chance to live instead of {percent(1 - without.dies)}"
    if with_it.dies <= _WORTH_SAYING:
        return f"{verb}s them, almost surely"
    return f"{percent(lives)} chance to {verb} them"


def _chance_to_heal(with_it: Forecast, without: Forecast) -> str:
    new, old = with_it.well.ever, without.well.ever
    if abs(new - old) < _WORTH_SAYING:
        return ""
    if not new:
        return f"will not heal: {with_it.stuck_for}"
    if not old:
        return "" if new == 1 else f"{percent(new)} chance to heal"
    if new == 1:
        return f"sure to heal, up from {percent(old)}"
    return f"{percent(new)} chance to heal instead of {percent(old)}"


def _time_to_heal(with_it: Forecast, without: Forecast) -> str:
    return _sooner_or_later("well", with_it.well, without.well) if with_it.well.ever else ""


def _sooner_or_later(subject: str, new: Distribution, old: Distribution) -> str:
    now, before = new.if_ever(0.5), old.if_ever(0.5)
    text = f"{subject} in {about(now)}" if now else f"{subject} now"
    if not old.ever:
        return f"{text} instead of never" if new.ever == 1 else f"if so, {text}"
    if about(now) == about(before):
        return ""
    return f"{text} instead of {_beside(before, now) if before else 'now'}"
