"""All the past games together: their index, the standings, putting them right, and exports. Knows nothing of pixels.

    games = index_of(games_folder()).games(wait=True)      # a `summary.Summary` of each, the latest first
    games = spellings_for(games).applied(games.read)       # with each player under one name
    standings(within(games, since, until))

The records are the truth. The index can be thrown away, and only `names.toml`, the merged spellings, adds to them.
"""
