"""A subject's whole profile, folded from its current updates."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from .averages import DIGITS, Distributions, averages_of, shares
from .events import ProfileUpdated


class Update(Struct, frozen=True):
    position: int
    recorded_at: str
    event: ProfileUpdated


class Figure(Struct, frozen=True):
    """How many items a figure rests on, and the event that last changed it."""

    n: int
    position: int
    updated_at: str


class Rate(Figure, frozen=True):
    rate: float


class Pattern(Figure, frozen=True):
    """The chosen drivers of a group of items, by weight."""

    driver: str
    shares: dict[str, float]


class Profile(Struct, frozen=True, kw_only=True):
    subject: str
    task: str
    version: str
    n: int
    position: int
    updated_at: str
    last_item_at: str | None
    fallbacks: int
    distributions: Distributions
    fields: dict[str, Figure]
    chosen_drivers: Pattern | None
    category_patterns: dict[str, Pattern]
    context_rules: dict[str, Pattern]
    """By trigger."""
    trigger_exposure: dict[str, Rate]
    modes: dict[str, Pattern]
    authenticity: Rate | None
    option_preferences: dict[str, Rate] = {}
    """By word: how often an option with that word was chosen, when only some options had it."""
    sentences: tuple[str, ...] = ()


def build_profile(updates: Sequence[Update]) -> Profile:
    """`updates` holds one for each item of one subject under one version, and is not empty."""
    updates = sorted(updates, key=lambda each: each.event.order)
    last, whole = updates[-1].event, _figure(updates)
    distributions = averages_of(each.event for each in updates).distributions()
    tagged = [each for each in updates if each.event.authentic is not None]
    return Profile(
        subject=last.subject,
        task=last.task,
        version=last.version,
        n=whole.n,
        position=whole.position,
        updated_at=whole.updated_at,
        last_item_at=last.order[0] or None,
        fallbacks=sum(each.event.source == "keyword_fallback" for each in updates),
        distributions=distributions,
        fields={name: _figure([each for each in updates if each.event.labels.get(name)]) for name in distributions},
        chosen_drivers=_pattern(updates),
        category_patterns=_patterns(updates, lambda event: [event.category]),
        context_rules=_patterns(updates, lambda event: event.triggers),
        trigger_exposure={
            trigger: _rate(group, len(group) / whole.n)
            for trigger, group in _grouped(updates, lambda event: event.triggers).items()
        },
        modes=_patterns(updates, lambda event: [event.mode]),
        authenticity=_rate(tagged, sum(bool(each.event.authentic) for each in tagged) / len(tagged))
        if tagged
        else None,
    )


_Keys = Callable[[ProfileUpdated], Iterable[str | None]]


def _grouped(updates: Sequence[Update], keys: _Keys) -> dict[str, list[Update]]:
    """Largest group first."""
    groups: dict[str, list[Update]] = {}
    for update in updates:
        for key in filter(None, keys(update.event)):
            groups.setdefault(key, []).append(update)
    return dict(sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0])))


def _patterns(updates: Sequence[Update], keys: _Keys) -> dict[str, Pattern]:
    return {key: pattern for key, group in _grouped(updates, keys).items() if (pattern := _pattern(group))}


def _pattern(updates: Sequence[Update]) -> Pattern | None:
    counted = [each for each in updates if each.event.driver and each.event.weight]
    if not counted:
        return None
    mass: dict[str, float] = {}
    for each in counted:
        driver = each.event.driver or ""
        mass[driver] = mass.get(driver, 0.0) + each.event.weight
    ranked, figure = shares(mass), _figure(counted)
    return Pattern(figure.n, figure.position, figure.updated_at, next(iter(ranked)), ranked)


def _rate(updates: Sequence[Update], rate: float) -> Rate:
    figure = _figure(updates)
    return Rate(figure.n, figure.position, figure.updated_at, round(rate, DIGITS))


def _figure(updates: Sequence[Update]) -> Figure:
    latest = max(updates, key=lambda each: each.position)
    return Figure(len(updates), latest.position, latest.recorded_at)
