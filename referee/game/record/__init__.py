"""The game on disk: a versioned, append-only log of plays and corrections, beside the game's clips."""
