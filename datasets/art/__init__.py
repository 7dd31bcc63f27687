"""The things on a table, drawn or photographed: cards, hands and table tops."""
