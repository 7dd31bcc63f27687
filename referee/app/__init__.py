"""The wiring: source → pipeline → game → voice, events and replays.

    with open_game(Options(source="game.mp4", fast=True)) as live:    # from `opening`; raises `UnusableInput`
        live.run()                    # returns when the source or the game ends, or after `live.stop()`

While `run` blocks one thread, any other may use `live.game` (see `referee.game`), `live.latest` (the newest frame
and its marks), `live.notices`, `live.announcer.last_call`, `live.clips`, `live.replays.last_seconds()`,
`live.mistakes.save(live.table)`, `live.reseat(table)` and `live.stop()`.
"""
