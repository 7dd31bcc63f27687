"""Replays and photo finishes, made from the ring and a plain description. Knows nothing of models.

`captions` words a ruling for its replay, and `slap_clips` keeps each slap's replay true to the game.

    from referee.replay.replays import Replays
    from referee.replay.story import Hand, Story

    seats = {"Ann": (0.5, 1.0), "Bob": (0.5, 0.0)}   # or just the names; positions put each name on its arm
    with Replays(game_dir, Ring(zone), seats, blocking=fast) as replays:   # leaving waits for the clips
        replays.add(frame, marks)             # every frame, instead of ring.add
        story = Story("good", "Ann wins 3 cards", "Only Ann slapped the double", (Hand("Ann", 12.31, "0.41 s"),),
                      cards=("4C", "7H", "7S"), combination="Double", marked=(1, 2), card_t=11.9)
        clip = replays.scramble(story)
        replays.scramble(overruled, clip)     # at any later time: the same clip, with another story
        clip = replays.last_seconds()         # with names and cards; plain=True for the bare picture
        for saved in replays.saved():         # Saved(clip, photo, start), each time that one is written
            ...

`scramble` and `last_seconds` return at once with the path that the clip will have in the game's folder, such as
`clips/slap-0007.mp4`; the photo finish is beside it as `.jpg`. Where the path is needed before the verdict, take
`clip = replays.next_clip()`. A clip that could not be made (a full disk, a full queue) is reported as trouble.
`blocking=True` waits for room instead, for `--fast`.
"""
