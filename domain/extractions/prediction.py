"""Makes a prediction, and scores it. Live commands and replay both come through here."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..classification.classifier import Classifier
from ..classification.events import ItemEvent
from ..classification.replies import BadReplyError
from ..hashing import digest
from .events import Predicted, PredictionScored
from .exchange import Answer
from .forecast import TrackRecord, ensemble
from .memory import Memory, PastRound
from .model_predictor import model_forecast
from .rule import rule_forecast
from .scenes import Question, Scene

ENGINE = "predict-1"
MAX_HISTORY = 200
"""A prediction rests on this many of the subject's latest rounds, and as many scores."""


def predicted(
    draft: Predicted,
    classifier: Classifier,
    scene: Scene,
    history: Sequence[PastRound],
    scores: Sequence[PredictionScored],
    reply: str | None,
) -> tuple[Predicted, dict[str, str]]:
    """`draft` with its picks, and each predictor's reason."""
    memory, question, record = Memory(history), Question(scene, draft.tags, draft.category), TrackRecord()
    for score in scores:
        record.add(score.correct)
    rule, model, failure = rule_forecast(classifier, memory, question), None, None
    try:
        model = model_forecast(classifier, memory, question, Answer(draft.asked, reply))
    except BadReplyError as error:
        failure = error.reason
    together, weights = ensemble({name: each for name, each in (("rule", rule), ("model", model)) if each}, record)
    forecasts = {"rule": rule, "model": model or rule, "ensemble": together}
    by_rule, by_model, by_ensemble = picks = [each.pick if each else None for each in forecasts.values()]
    rests_on = [each.update.trace_hash for each in history], [score.trace_hash for score in scores]
    inputs = [draft.pack, draft.texts["scene"], draft.texts.get("reply"), draft.tags, draft.category, *rests_on]
    event = replace(
        draft,
        by_rule=by_rule,
        by_model=by_model,
        by_ensemble=by_ensemble,
        weights=weights,
        failure=failure,
        engine=ENGINE,
        trace_hash=digest([ENGINE, *inputs, picks, weights, failure]),
    )
    return event, {name: each.reason for name, each in forecasts.items() if each}


def scored(
    prediction: Predicted, item: ItemEvent, chosen: int | None, *, positions: Sequence[int], item_position: int
) -> PredictionScored:
    """`positions` are those of the predictions that waited for this round, and end with `prediction`'s."""
    chosen = chosen if item.subject in (None, prediction.subject) else None
    own = {
        "rule": prediction.by_rule,
        "model": None if prediction.failure else prediction.by_model,
        "ensemble": prediction.by_ensemble,
    }
    correct = {name: pick.option == chosen for name, pick in own.items() if pick and chosen is not None}
    return PredictionScored(
        task=prediction.task,
        version=prediction.version,
        subject=prediction.subject,
        item=item.item,
        prediction=positions[-1],
        replaces=tuple(positions[:-1]),
        item_position=item_position,
        chosen=chosen,
        correct=correct,
        engine=ENGINE,
        trace_hash=digest([ENGINE, prediction.trace_hash, chosen, correct]),
    )
