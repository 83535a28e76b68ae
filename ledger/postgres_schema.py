"""The ledger's tables in PostgreSQL, and the triggers that keep them append-only."""

from .schema import FORMAT

NAMES = ("ledger_meta", "events", "texts", "leases", "lease_holders")

TABLES = (
    "CREATE TABLE ledger_meta (key text PRIMARY KEY, value text NOT NULL)",
    f"INSERT INTO ledger_meta VALUES ('format', '{FORMAT}')",
    # jsonb would reorder a body, and the hash covers its bytes.
    """CREATE TABLE events (
    position bigint PRIMARY KEY,
    stream text NOT NULL,
    stream_version bigint NOT NULL,
    type text NOT NULL,
    recorded_at text NOT NULL,
    body text NOT NULL,
    hash text NOT NULL,
    UNIQUE (stream, stream_version)
)""",
    """CREATE TABLE texts (
    position bigint NOT NULL,
    name text COLLATE "C" NOT NULL,
    salt text,
    text text,
    PRIMARY KEY (position, name)
)""",
    # The planner's statistics keep sample values, where no erasure would reach them.
    "ALTER TABLE texts ALTER salt SET STATISTICS 0, ALTER text SET STATISTICS 0",
    """CREATE TABLE lease_holders (
    job text NOT NULL,
    worker text NOT NULL,
    seen_at timestamptz NOT NULL,
    gone boolean NOT NULL,
    spent_usd double precision NOT NULL,
    reserved_usd double precision NOT NULL,
    PRIMARY KEY (job, worker)
)""",
    """CREATE TABLE leases (
    job text NOT NULL,
    item text NOT NULL,
    worker text NOT NULL,
    claim bigint NOT NULL,
    done boolean NOT NULL,
    PRIMARY KEY (job, item)
)""",
    "CREATE INDEX leases_open ON leases (worker) WHERE NOT done",
)

GUARDS = (
    """CREATE OR REPLACE FUNCTION onrecord_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION '%', TG_ARGV[0]; END $$""",
    """CREATE OR REPLACE FUNCTION onrecord_in_order() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off AS $$
BEGIN
    IF NEW.position != coalesce((SELECT max(position) FROM events), 0) + 1 THEN
        RAISE EXCEPTION 'events are append-only: an insert takes the next position';
    END IF;
    RETURN NEW;
END $$""",
)

TRIGGERS = {
    "events_append_only": """BEFORE UPDATE OR DELETE OR TRUNCATE ON events
EXECUTE FUNCTION onrecord_refuse('events are append-only')""",
    "events_in_order": "BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION onrecord_in_order()",
    "texts_only_erase": """BEFORE UPDATE ON texts FOR EACH ROW
WHEN (NEW.text IS NOT NULL OR NEW.salt IS NOT NULL OR NEW.position != OLD.position OR NEW.name != OLD.name)
EXECUTE FUNCTION onrecord_refuse('a text can be erased, never changed')""",
    "texts_no_delete": """BEFORE DELETE OR TRUNCATE ON texts
EXECUTE FUNCTION onrecord_refuse('a text can be erased, never deleted')""",
}

APPEND_ONLY = (*GUARDS, *(f"CREATE OR REPLACE TRIGGER {name} {rule}" for name, rule in TRIGGERS.items()))
