"""Scores lanes, files and prompt versions, and keeps the scoreboard."""
