"""What is drawn from a profile or a scenario: predictions, tags and prose."""
