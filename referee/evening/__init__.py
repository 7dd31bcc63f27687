"""An evening at the table: calibrate, agree on the rules, play, and play again. A page only shows it and taps on it.

    evening = Evening.at_the_door(options)       # or .playing(options)
    host(evening, showing)                       # on the main thread, where macOS wants the camera opened

Meanwhile any other thread may read `evening.stage` and what belongs to it, and call its other methods.
"""
