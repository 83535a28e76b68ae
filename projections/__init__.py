"""Read models. Each is disposable and is rebuilt from the events."""
