"""Replays and photo finishes, made from the ring and a plain description. Knows nothing of rules or models.

    from referee.replay.replays import Replays
    from referee.replay.story import Story

    seats = {"Ann": (0.5, 1.0), "Bob": (0.5, 0.0)}   # or just the names; positions put each name on its arm
    with Replays(game_dir, Ring(zone), seats, blocking=fast) as replays:   # leaving waits for the clips
        replays.add(frame, marks)             # every frame, instead of ring.add
        clip = replays.scramble(Story("good", "Ann takes the pile", "Double", cards=("4C", "7H", "7S"),
                                      landings=(("Ann", 12.31), ("Bob", 12.35)), margin=0.04, uncertainty=0.012))
        clip = replays.last_seconds()         # with names and cards; plain=True for the bare picture
        for saved in replays.saved():         # Saved(clip, photo, start), once each, when it is on disk
            ...

`scramble` and `last_seconds` return at once with the path that the clip will have in the game's folder, such as
`clips/slap-0007.mp4`; the photo finish is beside it as `.jpg`. Where the path is needed before the verdict, take
`clip = replays.next_clip()` and pass it on as `scramble(story, clip)`. A clip that could not be made (a full disk,
a full queue) is logged as trouble. `blocking=True` waits for room instead, for `--fast`.
"""
