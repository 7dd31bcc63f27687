"""All the wiring: source → pipeline → game → voice, record, events and replays. Knows nothing of HTTP or click.

    session = Session.before_the_deal(options)     # or .playing(options)
    run_session(session)                           # on the main thread, where macOS wants the camera opened

That thread owns the session and its game. Any other reads `session.snapshot`, and asks for a change with
`session.commands.call(...)`. What may be slow sits behind an `OutputQueue`. docs/contributing.md has the threads.

One game needs no session:

    with open_game(Options(source="game.mp4", fast=True)) as loop:     # raises `UnusableInput`
        loop.run()
"""
