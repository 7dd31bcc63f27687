"""Films that were handed to the referee: taken in, judged, named, searched, and perhaps added to the season.

    films = Films()                           # from `library`; any thread may use it
    name = films.add(Path("game.mp4"))        # returns at once, and `films.work(name)` tells how far it has come
    film = films.film(name)                   # once it is judged
    look_here(film, 89.0)                     # from `looking`

`app/judging.py` does the judging, in a process of its own. Nothing here knows of models, HTTP or click.
"""
