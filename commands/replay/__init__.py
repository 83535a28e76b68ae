"""Re-derives each event from what was recorded, with no model, file or network."""
