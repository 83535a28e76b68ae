"""Tests, intervals and audits that tell a change from noise."""
