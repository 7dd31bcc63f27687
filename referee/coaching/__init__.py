"""The coach and practice alone. Both only choose what is said about a game, and change no ruling.

Each is a `Leader`: its `caller` words the rulings, and on every frame it gives the prompter the instruction that is
true. For the coach, `duties` finds what the table has to do, `progress` how well each player knows that, and
`instructions` and `rulings` have the words.
"""
