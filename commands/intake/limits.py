"""How much a file may hold. docs/files.md lists these for users."""

MAX_ROW_CHARACTERS = 8_000_000
"""Room for a text at its own limit, however it is escaped."""
MAX_NAME_CHARACTERS = 1_000
MAX_COLUMNS = 16_384
MAX_DEPTH = 32
MAX_TITLE_ROWS = 50
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_BYTES = 2_000_000_000
MAX_WORKBOOK_SETTINGS_BYTES = 50_000_000
"""Styles and the like, which unlike cells are held in memory."""
MAX_COMPRESSION = 200

ROW_TOO_LONG = f"this row is longer than the limit of {MAX_ROW_CHARACTERS:,} characters (a text may take 1 MB)."
TOO_DEEP = f"this is nested more than {MAX_DEPTH} levels deep. Flatten it."
