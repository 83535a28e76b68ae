"""The one path from a row to its labels, shared by `classify`, `backfill` and `import`."""
