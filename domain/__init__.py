"""Pure rules and events: no clock, file, network or randomness."""
