"""The model predictor. A hosted model is shown the profile; the embedded one reads each option as it would a reason."""

from collections.abc import Sequence
from itertools import islice
from math import fsum

from ..classification.classifier import Classifier
from ..classification.replies import BadReplyError, Reading, json_object
from ..profiles.averages import shares
from .exchange import Answer, Prompt, as_data, confidence, is_embedded, prompt_for, sentence, unbundled
from .forecast import Forecast, best, normalised, sure_of
from .memory import Mass, Memory, PastRound, telling_words
from .scenes import Question, given_drivers

SHOWN = 5
MAX_CONTEXTS = 20
MAX_WORDS = 50
OTHER_FIELD_WEIGHT = 0.25
"""Against the driver field's 1."""
FLOOR = 0.05
"""No option is ruled out."""


def predictor_prompt(classifier: Classifier, options: int) -> Prompt:
    reply = (
        "The data holds the profile and the round. Give `option`: the number of the option. "
        "Give `confidence`: from 0 to 1, how likely that is to be right. Give `reason`: one short sentence."
    )
    option = {"type": "integer", "enum": list(range(1, options + 1))}
    properties = {"option": option, "confidence": {"type": "number"}, "reason": {"type": "string"}}
    return prompt_for([classifier.pack.extractions.predictor, reply], properties)


def predictor_data(classifier: Classifier, history: Sequence[PastRound], question: Question) -> str:
    """It names no subject, and holds no words but this round's, so a reply cannot quote an item erased later."""
    memory = Memory(history)
    contexts = sorted(memory.contexts.items(), key=lambda pair: (-fsum(pair[1].values()), pair[0]))[:MAX_CONTEXTS]
    words = sorted({word for each in telling_words(question.scene.options) for word in each} & memory.words.keys())
    records = {word: memory.words[word] for word in words[:MAX_WORDS]}
    options = zip(question.scene.options, given_drivers(classifier, question), strict=True)
    return as_data(
        {
            "profile": {
                "rounds": memory.n,
                "stated": {field: _leading(mass) for field, mass in sorted(memory.averages.mass.items())},
                "chosen_drivers": _leading(memory.chosen),
                "chosen_drivers_by_context": {" ".join(context): _leading(mass) for context, mass in contexts},
                "options_with_word": {word: f"chosen {of.chosen} of {of.offered}" for word, of in records.items()},
            },
            "round": {
                "scenario": question.scene.scenario,
                "category": question.category,
                "triggers": question.tags.triggers,
                "options": [{"number": n, "text": text, "driver": tag} for n, (text, tag) in enumerate(options, 1)],
            },
        }
    )


def model_forecast(classifier: Classifier, memory: Memory, question: Question, answer: Answer) -> Forecast:
    """Raises `BadReplyError` when the model gave no pick."""
    reply = answer.usable()
    if is_embedded(classifier.pack):
        return embedded_forecast(classifier, memory, question, unbundled(classifier, reply))
    values, options = json_object(reply), len(question.scene.options)
    numbers = [str(number) for number in range(1, options + 1)]
    if (number := str(values.get("option"))) not in numbers:
        raise BadReplyError("outside_vocabulary", "the reply names none of the options")
    forecast = sure_of(numbers.index(number), confidence(values, "confidence"), options, sentence(values, "reason"))
    return _capped(classifier, memory, forecast)


def embedded_forecast(
    classifier: Classifier, memory: Memory, question: Question, readings: Sequence[Reading]
) -> Forecast:
    """Each option weighs how common its labels are among the subject's reasons. A tag stands for the driver label."""
    stated = memory.averages.distributions()
    if not stated:
        raise BadReplyError("no_profile", "there is no profile to hold the options against")
    fits = [
        _fits(classifier, stated, reading, tag)
        for reading, tag in zip(readings, given_drivers(classifier, question), strict=True)
    ]
    chances = normalised([FLOOR + fsum(each.values()) for each in fits])
    pick = best(chances)
    reason = "No option reads like the reasons given so far."
    if fit := {(field, label): fit for (field, label), fit in fits[pick.option].items() if label in stated[field]}:
        field, label = max(fit, key=fit.__getitem__)
        reason = f"It reads as {label}, which has {stated[field][label]:.0%} of the profile's {field}."
    return _capped(classifier, memory, Forecast(chances, pick, reason))


def _fits(
    classifier: Classifier, stated: dict[str, Mass], reading: Reading, tag: str | None
) -> dict[tuple[str, str], float]:
    """For each field, the share that the option's label has. As far as the label is in doubt, an even share."""
    fits: dict[tuple[str, str], float] = {}
    for field, mass in stated.items():
        label, sure = reading.labels.get(field), reading.confidence.get(field, 1.0)
        is_driver = field == classifier.pack.driver_field
        if is_driver and tag:
            label, sure = tag, 1.0
        if isinstance(label, str):
            share = sure * mass.get(label, 0.0) + (1 - sure) / len(classifier.pack.fields[field].labels)
            fits[field, label] = share if is_driver else OTHER_FIELD_WEIGHT * share
    return fits


def _capped(classifier: Classifier, memory: Memory, forecast: Forecast) -> Forecast:
    settings = classifier.pack.extractions
    if memory.n >= settings.new_subject_rounds or forecast.pick.confidence <= settings.new_subject_confidence:
        return forecast
    return sure_of(forecast.pick.option, settings.new_subject_confidence, len(forecast.chances), forecast.reason)


def _leading(mass: Mass) -> Mass:
    return {name: round(share, 2) for name, share in islice(shares(mass).items(), SHOWN)}
