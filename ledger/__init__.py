"""The event store: codec, hash chain and recorders."""
