"""From a camera's picture to a table file.

One card gives the zone, and each player's slap a seat:

    calibration = Calibration(table, networks)  # the last table, or one with no seats
    calibration.step = SetupStep.PILE              # then SEATS, then CHECK
    calibration.see(frame, source.fps)        # every frame
    calibration.checks, calibration.marks     # what to show meanwhile
    calibration.rearrange(lambda table: seating.with_zone(table, zone))     # what the user drags
    save_table(calibration.finished(), path)

`unattended.calibrate_unattended(source, models)` takes those steps by itself, and `film_survey.survey_film` needs only
a film of play. `prompts` has what is said meanwhile, and `newcomers` changes the seats during a game.
"""
