"""The game in progress: its plays, their corrections, its record and its events. For one thread.

    with Game.start(folder, ["Ann", "Bob"], rules) as game:      # or Game.resume(folder)
        game.listen(print)                   # gets each `News`, in order, once its entry has gone to the record
        game.report(Flip(card, t=1.0))       # what a camera saw: with a `sure`, `reconciling` may correct it later
        game.tick(t)                         # the clock, which ends a game that nobody plays on
        game.correct(Undo())                 # what the table says: anything in `corrections.Correction`
        game.pause(True)
        game.view()                          # state, clock, time left
        game.plays(last=20)                  # numbered, with their events: corrections name a play by its number
        statistics(game.plays(), game.dealt) # reaction times, slaps, and cards held over the game

`ledger.Ledger.of(read_record(folder))` opens a past game without writing to it.
"""
