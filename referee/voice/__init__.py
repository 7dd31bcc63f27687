"""Events become calls, and calls become sound. Knows nothing of pixels, and reads no clock.

    from referee.voice.voice import Voice, open_output
    from referee.voice.caller import Caller

    caller = Caller(players, hints=call_slaps != "after", say_cards=say_cards, burn=rules.burn)
    with Voice(caller, open_output(audio_out=path_or_None, mute=mute)) as voice:
        said = voice.hear(events, source.now())   # all the events of one play together; sound starts at once
        said = voice.advance(source.now())        # once a frame, and when a read times out
        said = voice.finish(source.now())         # at the end: lets the last calls sound

Each returns `schedule.Said(call, t, ...)` for the calls that have begun: the contract's `say` events. They are made
when muted too. So do the calls that no event makes, such as `voice.cant_see(why, now)` and `voice.new_game(now)`.
Use a voice from one thread at a time. A notice says why there is no sound, as speakers come and go.
What the referee asks of the table is a `prompts.Prompt`, and `prompter` decides when that is said.

    check.check_speaker() -> SpeakerCheck(ok, message)      # plays the tones and a sentence
    names.speak_our_names(names, progress=...) -> names that it can't say     # the only use of the network
"""
