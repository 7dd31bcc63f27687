"""What the stock voice says while the table is set up."""

SOUND_CHECK = "If you can hear this, the speaker works."

STOCK = (SOUND_CHECK,)
