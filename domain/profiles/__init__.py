"""What a subject's labels add up to."""
