"""Equal groups: remainders, common factors and common multiples."""
