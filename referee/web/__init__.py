"""The page: set-up, scoreboard, corrections and past games. Knows nothing of models.

    with open_page(session, share=False) as site:     # from `server`; serves on its own thread
        site.access.address, site.access.shared_address, site.viewers.present
    PhoneServer(link).listen()                        # from `phone_server`: the page that makes a phone the camera

A page holds no state of the game. It is sent all that it shows over a WebSocket (`snapshot`), posts each tap
(`taps`), and asks for the next picture only while it is in view (`preview`). `guard` decides who may do any of that.
The page itself is in `static/`: plain HTML, CSS and JavaScript modules, one for each screen.
"""
