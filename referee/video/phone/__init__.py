"""A phone's browser as a camera. Knows nothing of HTTP: `web/phone_server.py` hands over what the phone posts.

    link = PhoneLink(serve)          # one for the whole run; nothing listens yet
    with link.open() as source:      # starts the server; `link.address` is what the QR code holds
        ...
    link.receive(batch, arrived)     # on the server's threads

`batch` is what the phone sends, and `clock` brings its capture times to our clock.

Frames are posted as H.264, or as JPEG where the browser has no encoder. JPEG takes about six times the bandwidth.
WebRTC is a little quicker, but it drops frames, which time the slaps, and blurs the print that cards are read from.
"""
