"""Bills, discounts, change, profit and coins."""
