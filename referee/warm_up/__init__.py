"""A short drill that shows whether the referee works at this table, and teaches it the players' arms."""
