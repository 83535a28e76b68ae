-- current_labels: Each item's labels under the active version
SELECT c.task, c.item, c.subject, t.text, f.key AS field, f.value AS label, c.source
FROM tasks
JOIN classifications AS c ON c.version = tasks.active AND NOT c.stale
JOIN texts AS t ON t.position = c.text_position AND t.name = 'text'
JOIN json_each(c.labels) AS f;

-- label_counts: How often each version gives each label
SELECT c.version, f.key AS field, f.value AS label, count(*) AS items
FROM classifications AS c, json_each(c.labels) AS f
WHERE NOT c.stale AND c.source != 'keyword_fallback'
GROUP BY 1, 2, 3
ORDER BY 1, 2, items DESC;

-- flips: Where another version differs from the active one
SELECT b.version, a.item, f.key AS field, f.value AS active_label,
  json_extract(b.labels, '$.' || f.key) AS other_label, t.text
FROM tasks
JOIN classifications AS a ON a.version = tasks.active AND NOT a.stale
JOIN classifications AS b ON b.item = a.item AND b.task = a.task AND NOT b.stale
JOIN texts AS t ON t.position = a.text_position AND t.name = 'text'
JOIN json_each(a.labels) AS f
WHERE 'keyword_fallback' NOT IN (a.source, b.source)
  AND json_type(b.labels, '$.' || f.key) IS NOT NULL AND active_label IS NOT other_label;

-- least_sure: The labels that the model was least sure of
SELECT c.version, c.item, f.key AS field, json_extract(c.labels, '$.' || f.key) AS label, f.value AS confidence, t.text
FROM classifications AS c
JOIN texts AS t ON t.position = c.text_position AND t.name = 'text'
JOIN json_each(c.confidence) AS f
WHERE c.source = 'model' AND NOT c.stale
ORDER BY f.value
LIMIT 100;

-- disagreements: Which labels the model and the keyword detector confuse
SELECT version, field, model_label, keyword_label, count(*) AS items, min(text) AS example
FROM classifier_disagreements
GROUP BY 1, 2, 3, 4
ORDER BY items DESC;

-- top_labels: Each subject's top label in each field, under the active version
SELECT p.task, p.subject, p.n, f.key AS field, s.key AS label, max(s.value) AS share
FROM tasks
JOIN profiles AS p ON p.version = tasks.active
JOIN json_each(p.distributions) AS f
JOIN json_each(f.value) AS s
GROUP BY p.task, p.subject, f.key;

-- spend: What each version cost on each day, failed calls and audits included
SELECT substr(recorded_at, 1, 10) AS day, json_extract(body, '$.version') AS version,
  json_extract(body, '$.call.answered_by') AS answered_by, count(*) AS calls,
  round(total(json_extract(body, '$.call.cost_usd')), 6) AS cost_usd
FROM events
WHERE type IN ('classification.recorded.v1', 'classification.failed.v1', 'audit.probed.v1')
  AND json_extract(body, '$.call') IS NOT NULL AND json_extract(body, '$.reused') IS NULL
GROUP BY 1, 2, 3;

-- failures: Why calls failed, and when last
SELECT f.version, f.reason, count(*) AS failures, max(e.recorded_at) AS last_at
FROM classification_failures AS f
JOIN events AS e USING (position)
GROUP BY 1, 2
ORDER BY failures DESC;

-- provenance: What produced each of the latest labels
SELECT c.position, e.recorded_at, c.item, c.labels, c.version, json_extract(e.body, '$.pack') AS pack_sha,
  c.answered_by, reply.text AS reply, e.hash
FROM classifications AS c
JOIN events AS e USING (position)
LEFT JOIN texts AS reply ON reply.position = c.position AND reply.name = 'reply'
ORDER BY c.position DESC
LIMIT 100;

-- scoreboard: The latest eval or audit of each lane and version
SELECT lane, version, engine, cases, correct, refused, wrong, metrics, recorded_at
FROM eval_scoreboard
WHERE position IN (SELECT max(position) FROM eval_scoreboard GROUP BY lane, version)
ORDER BY lane, version;
