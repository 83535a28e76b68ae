"""Items, prompt versions and labels: one definition for live classifying, backfill and replay."""
