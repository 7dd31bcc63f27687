"""From a camera's picture to a table file: one card gives the zone, and each player's slap a seat.

    calibration = Calibration(table)          # the last table, or one with no seats
    calibration.step = SetupStep.PILE              # then SEATS, then CHECK
    calibration.see(frame, source.fps)        # every frame
    calibration.checks, calibration.marks     # what to show meanwhile
    calibration.rearrange(lambda table: seating.with_zone(table, zone))     # what the user drags, from any thread
    save_table(calibration.finished(), path)

`unattended.calibrate_unattended(source, table)` takes those steps by itself.
"""
