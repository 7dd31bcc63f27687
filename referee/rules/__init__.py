"""Egyptian Ratscrew as pure functions: no pixels, clocks or files, and the standard library only.

A game is its list of plays. `game.step` turns a state and a play into the next state and its events, and
`history.History` keeps the list, so that undo and correction are edits to it. Every move of cards or of the turn is
one of `position.Position`.
"""
