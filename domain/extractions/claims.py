"""What there is to say of a subject, each with the evidence for it. Authenticity is never among it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ..classification.classifier import Classifier
from ..profiles.averages import averages_of
from ..profiles.profile import Profile, Update, build_profile
from ..profiles.update import as_tuple
from .events import ProseKind

MAX_FIELDS = 4
MAX_RULES = 2
MAX_HEADLINES = 3
MAX_CHANGES = 3
FEWEST_FOR_A_PATTERN = 3
STANDS_OUT = 0.15
"""The least distance, as a share, from what would be expected."""
RECENT = 5


class Claim(Struct, frozen=True):
    """`words` is a sentence without its full stop. It is hedged by `n` and `share`."""

    words: str
    figures: str
    n: int
    share: float


def claims_for(kind: ProseKind, classifier: Classifier, updates: Sequence[Update]) -> list[Claim]:
    if not updates:
        return []
    updates = sorted(updates, key=lambda each: each.event.order)
    profile = build_profile(updates)
    if kind == "learning_note":
        return _changes(classifier, profile, updates)[:MAX_CHANGES]
    if kind == "context_block":
        leanings = [_leaning(profile, field) for field in _fields(classifier, profile)[:MAX_FIELDS]]
        return [*leanings, *_strongest(_exceptions(profile), MAX_RULES)]
    found = [*_strong_leanings(classifier, profile), *_exceptions(profile), *_turns(classifier, updates)]
    return _strongest(found, MAX_HEADLINES) or [_leaning(profile, field) for field in _fields(classifier, profile)[:1]]


def _fields(classifier: Classifier, profile: Profile) -> list[str]:
    """The driver field first."""
    return sorted(profile.distributions, key=lambda field: (field != classifier.pack.driver_field, field))


def _top(profile: Profile, field: str) -> tuple[str, float]:
    return next(iter(profile.distributions[field].items()))


def _leaning(profile: Profile, field: str) -> Claim:
    (label, share), n = _top(profile, field), profile.fields[field].n
    return Claim(f"{profile.subject} leans to {label} in {field}", f"{share:.0%}, n={n}", n, share)


def _strongest(found: Iterable[tuple[float, Claim]], most: int) -> list[Claim]:
    """Those furthest from what would be expected, discounted where they rest on few items."""
    ranked = [(gap * claim.n / (claim.n + RECENT), claim) for gap, claim in found if gap >= STANDS_OUT]
    return [claim for _, claim in sorted(ranked, key=lambda pair: (-pair[0], pair[1].words))[:most]]


def _strong_leanings(classifier: Classifier, profile: Profile) -> Iterator[tuple[float, Claim]]:
    for field in profile.distributions:
        claim = _leaning(profile, field)
        yield claim.share - 1 / len(classifier.pack.fields[field].labels), claim


def _exceptions(profile: Profile) -> Iterator[tuple[float, Claim]]:
    """The contexts in which another driver leads than usual."""
    usual = profile.chosen_drivers
    for setting, patterns in (("Under {}", profile.context_rules), ("In {} rounds", profile.category_patterns)):
        for name, pattern in patterns.items():
            if usual and pattern.n >= FEWEST_FOR_A_PATTERN and pattern.driver != usual.driver:
                share, overall = pattern.shares[pattern.driver], usual.shares[pattern.driver]
                words = f"{setting.format(name)}, {profile.subject} turns to {pattern.driver}"
                figures = f"{share:.0%} against {overall:.0%} overall, n={pattern.n}"
                yield share - overall, Claim(words, figures, pattern.n, share)


def _turns(classifier: Classifier, updates: Sequence[Update]) -> Iterator[tuple[float, Claim]]:
    """A driver that the latest rounds state far more often than those before."""
    stated = [each.event.labels.get(classifier.pack.driver_field or "") for each in updates]
    earlier, recent = stated[:-RECENT], stated[-RECENT:]
    for label in sorted({each for each in recent if isinstance(each, str)}):
        if len(earlier) >= RECENT and (times := recent.count(label)) >= FEWEST_FOR_A_PATTERN:
            now, before = times / RECENT, earlier.count(label) / len(earlier)
            if now >= 2 * before:
                words = f"{updates[-1].event.subject} has lately moved toward {label}"
                yield now - before, Claim(words, f"{times} of the last {RECENT}, {before:.0%} before", RECENT, now)


def _changes(classifier: Classifier, profile: Profile, updates: Sequence[Update]) -> list[Claim]:
    """What the last round did to each field that it has a label for."""
    last, before = updates[-1].event, averages_of(each.event for each in updates[:-1]).distributions()
    claims: list[Claim] = []
    for field in _fields(classifier, profile):
        after, old = profile.distributions[field], before.get(field, {})
        for label in [each for each in as_tuple(last.labels.get(field)) if each in after][:1]:
            leader, share = _top(profile, field)
            if not old:
                change = f"gave {profile.subject} a first label in {field}, {label}"
            elif leader == label != next(iter(old)):
                change = f"put {label} ahead of {next(iter(old))} in {field} for {profile.subject}"
            elif after[label] > old.get(label, 0.0):
                change = f"moved {profile.subject} toward {label} in {field}"
            else:
                change = f"kept {profile.subject} where they were on {label} in {field}"
            n = profile.fields[field].n
            figures = f"{old.get(label, 0.0):.0%} to {after[label]:.0%}, n={n}"
            claims.append(Claim(f"The last round {change}", figures, n, share))
    return claims
