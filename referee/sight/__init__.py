"""What one frame shows: card indices and hands. Knows nothing of time or the rules."""
