"""Films a stage with arms that bend, and that have height and shadows."""
