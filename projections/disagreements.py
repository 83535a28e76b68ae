"""Where the model and the keyword detector both gave a label."""

from .base import Projection, View

OPINIONS = View(
    "classifier_opinions",
    "Each field of each item for which both the model and the keyword detector gave a label, by version.",
    """SELECT c.version, c.task, c.item, c.subject, k.key AS field,
  json_extract(c.labels, '$.' || k.key) AS model_label, k.value AS keyword_label,
  json_extract(c.confidence, '$.' || k.key) AS confidence, c.text_position, c.position
FROM classifications AS c, json_each(c.keywords) AS k
WHERE c.source IN ('model', 'imported') AND NOT c.stale AND json_extract(c.labels, '$.' || k.key) != '[]'""",
    key=("item", "version", "field"),
)
DISAGREEMENTS = View(
    "classifier_disagreements",
    "Each field of each item where the model and the keyword detector both gave a label and differ, by version.",
    """SELECT o.version, o.task, o.item, o.subject, o.field, o.model_label, o.keyword_label, o.confidence,
  t.text, o.position
FROM classifier_opinions AS o JOIN texts AS t ON t.position = o.text_position AND t.name = 'text'
WHERE o.model_label != o.keyword_label""",
    key=("item", "version", "field"),
)

PROJECTION = Projection("classifier_disagreements", 1, views=(OPINIONS, DISAGREEMENTS))
