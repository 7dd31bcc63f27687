"""Teaching a deck, and keeping it.

`laying` notices each card that is laid down, and `teaching` says which card it was and which to ask for next.
`deck_teaching` leads one lesson with those two, and `taught_decks` keeps the finished ones.
"""
