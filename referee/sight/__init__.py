"""What one frame shows: the uncovered cards, and hands. Knows nothing of time or the rules."""
