"""The built-in packs, as data, and the reader of pack files."""
