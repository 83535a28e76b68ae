"""Which facts a key names, and how they add up or change a stock."""
