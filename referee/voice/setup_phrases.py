"""What the stock voice says while the table is set up, and about a phone that is the camera."""

SOUND_CHECK = "If you can hear this, the speaker works."

POINT = "Point the camera at the table."
LAY_A_CARD = "Lay one card face up, where the pile goes."
FOUND = "I see the card. Leave it there."
SLAP = "Each player, slap the card once."
IN_TURN = "One at a time."
NEXT_PLAYER = "Next player."
ANYBODY_ELSE = "Anybody else?"
GOOD_VIEW = "The view is good."
TABLE_SET = "The table is set. Pick up the card."
PRESS_D = "Press D when you are ready to deal."

LID_DOWN = "Tilt the lid down a little."
LID_UP = "Tilt the lid up a little."
PHONE_DOWN = "Tilt the phone down a little."
PHONE_UP = "Tilt the phone up a little."
NEARER = "Move the pile nearer to the camera."
FARTHER = "Move the pile away from the camera."
RAISE = "Raise the camera, on a box or some books."
CENTRE = "Move the card to the middle of the picture."
LIGHT = "It's too dark. Turn on a light."
GLARE = "There is glare. Move the lamp to one side."
FOCUS = "It's blurred. Wipe the lens."

SCAN = "Scan the code with the phone."
ALLOW = "Allow the camera on the phone."
UNLOCK = "Unlock the phone, and open my page."
HANG_UP = "A call or an app has the phone's camera."
OUT_OF_RANGE = "The phone is out of range."

STOCK = (
    *(SOUND_CHECK, POINT, LAY_A_CARD, FOUND, SLAP, IN_TURN, NEXT_PLAYER, ANYBODY_ELSE, GOOD_VIEW, TABLE_SET, PRESS_D),
    *(LID_DOWN, LID_UP, PHONE_DOWN, PHONE_UP, NEARER, FARTHER, RAISE, CENTRE, LIGHT, GLARE, FOCUS),
    *(SCAN, ALLOW, UNLOCK, HANG_UP, OUT_OF_RANGE),
)
