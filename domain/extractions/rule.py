"""The rule predictor. It reads a profile and the options' tags and words, and uses no model."""

from math import fsum

from ..classification.classifier import Classifier
from ..profiles.averages import shares
from ..profiles.update import as_tuple
from .forecast import Forecast, best, normalised
from .memory import Context, Mass, Memory, contexts_of, telling_words
from .scenes import Question, given_drivers, spelled

FEWEST_ROUNDS = 3
STATED_WEIGHT = 1 / 3
"""What people say drives them counts half as much as what they choose."""
DOUBT = 2.0
"""How many rounds' worth of weight is spread evenly over the drivers."""
CONTEXT_DOUBT = 4.0
"""After this many rounds in a context, it counts as much as the whole profile."""
WORD_DOUBT = 1.0
NO_EVIDENCE = "Nothing in the profile sets these options apart."


def rule_forecast(classifier: Classifier, memory: Memory, question: Question) -> Forecast | None:
    """Each option weighs its driver's share in this context, times the pull of its words."""
    if memory.n < FEWEST_ROUNDS:
        return None
    drivers, contexts = option_drivers(classifier, question), _contexts(classifier, memory, question)
    by_driver = _option_shares(_leaning(classifier, memory, contexts), drivers)
    words = telling_words(question.scene.options)
    by_words = normalised([_pull(memory, each) for each in words])
    chances = normalised([a * b for a, b in zip(by_driver, by_words, strict=True)])
    pick = best(chances)
    if max(chances) - min(chances) < 1e-9:
        reason = NO_EVIDENCE
    elif by_driver[pick.option] >= by_words[pick.option]:
        reason = _driver_reason(memory, drivers[pick.option], contexts)
    else:
        reason = _word_reason(memory, words[pick.option])
    return Forecast(chances, pick, reason)


def pick_by_labels(classifier: Classifier, memory: Memory, question: Question) -> int | None:
    """The pick from the stated drivers alone, which is the part of a profile that only the classifier decides."""
    drivers = option_drivers(classifier, question)
    if memory.n < FEWEST_ROUNDS or not any(drivers):
        return None
    return best(_option_shares(_smoothed(classifier, memory, _stated(classifier, memory)), drivers)).option


def option_drivers(classifier: Classifier, question: Question) -> list[str | None]:
    """Each option's tag, else its keywords' label."""
    tagged = zip(given_drivers(classifier, question), question.scene.options, strict=True)
    return [tag or next(iter(_matched(classifier, classifier.pack.driver_field, text)), None) for tag, text in tagged]


def _matched(classifier: Classifier, field: str | None, text: str) -> tuple[str, ...]:
    return as_tuple(classifier.keywords.detect(text).get(field or "", (None, 0))[0])


def _contexts(classifier: Classifier, memory: Memory, question: Question) -> list[Context]:
    field, triggers = classifier.pack.trigger_field, question.tags.triggers
    if triggers is None:
        triggers = _matched(classifier, field, question.scene.scenario or "")
    named = contexts_of(question.category, {spelled(classifier, field, each) for each in triggers})
    return [context for context in named if context in memory.contexts]


def _stated(classifier: Classifier, memory: Memory) -> Mass:
    return shares(memory.averages.mass.get(classifier.pack.driver_field or "", {}))


def _smoothed(classifier: Classifier, memory: Memory, seen: Mass) -> Mass:
    """A share for every driver, none of them zero."""
    field = classifier.pack.driver_field
    names = sorted({*seen, *(classifier.pack.fields[field].labels if field else ())})
    return {name: (memory.n * seen.get(name, 0.0) + DOUBT / len(names)) / (memory.n + DOUBT) for name in names}


def _leaning(classifier: Classifier, memory: Memory, contexts: list[Context]) -> Mass:
    chosen = shares(memory.chosen)
    stated = _stated(classifier, memory) or chosen
    blend = {
        name: (1 - STATED_WEIGHT) * chosen.get(name, 0.0) + STATED_WEIGHT * stated.get(name, 0.0)
        for name in {*chosen, *stated}
    }
    overall = _smoothed(classifier, memory, blend)
    masses = [memory.contexts[context] for context in contexts]
    if not masses:
        return overall
    totals = [fsum(mass.values()) + CONTEXT_DOUBT for mass in masses]
    return {
        name: fsum((mass.get(name, 0) + CONTEXT_DOUBT * share) / n for mass, n in zip(masses, totals, strict=True))
        / len(masses)
        for name, share in overall.items()
    }


def _option_shares(leaning: Mass, drivers: list[str | None]) -> tuple[float, ...]:
    """An option without a tag takes the mean share of the drivers that are not on offer."""
    others = [share for name, share in leaning.items() if name not in drivers] or [*leaning.values()] or [1.0]
    unknown, unseen = fsum(others) / len(others), min(leaning.values(), default=1.0)
    return normalised([leaning.get(driver, unseen) if driver else unknown for driver in drivers])


def _lift(memory: Memory, word: str) -> float:
    record = memory.words[word]
    return (record.chosen + WORD_DOUBT) / (record.expected + WORD_DOUBT)


def _pull(memory: Memory, words: list[str]) -> float:
    lifts = [_lift(memory, word) for word in words if word in memory.words]
    return fsum(lifts) / len(lifts) if lifts else 1.0


def _driver_reason(memory: Memory, driver: str | None, contexts: list[Context]) -> str:
    if driver is None:
        return "The other options serve drivers that are rare in the profile."
    share = shares(memory.chosen).get(driver, 0.0)
    reason = f"It serves {driver}, the driver of {share:.0%} of choices in {memory.n} rounds"
    within = [(shares(memory.contexts[context]).get(driver, 0.0), context) for context in contexts]
    higher, (kind, name) = max(within, default=(0.0, ("", "")))
    return f"{reason}, and of {higher:.0%} with the {kind} {name}." if higher > share else f"{reason}."


def _word_reason(memory: Memory, words: list[str]) -> str:
    word = max((each for each in words if each in memory.words), key=lambda each: _lift(memory, each), default=None)
    if word is None or _lift(memory, word) <= 1:
        return "Options worded like the others were mostly passed over."
    record = memory.words[word]
    return f'An option with "{word}" was chosen in {record.chosen} of the {record.offered} rounds that offered one.'
