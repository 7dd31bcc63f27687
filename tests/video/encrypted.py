"""Certificates, and a pretend camera that speaks RTSP under TLS on loopback."""

import itertools
import secrets
import ssl
import struct
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from http.client import parse_headers
from ipaddress import ip_address
from socketserver import StreamRequestHandler, ThreadingTCPServer
from types import SimpleNamespace

import av
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.video.footage import HEIGHT, WIDTH, knows, picture

SDP = "v=0\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"


class Identity:
    """By default it is as an app's is: signed by itself, for no address, and long expired."""

    def __init__(self, folder, *, by=None, address=None, valid=False, authority=False):
        self.key, self.file = ec.generate_private_key(ec.SECP256R1()), folder / f"{secrets.token_hex(4)}.pem"
        self.name, by = x509.Name.from_rfc4514_string(f"CN={self.file.stem}"), by or self
        start = datetime.now(UTC) - timedelta(days=1 if valid else 900)
        made = x509.CertificateBuilder(by.name, self.name, self.key.public_key(), 1, start, start + timedelta(days=9))
        uses = x509.KeyUsage(True, False, False, False, False, authority, False, False, False)
        for extension, critical in (
            (x509.BasicConstraints(authority, None), True),
            (uses, True),
            (x509.SubjectKeyIdentifier.from_public_key(self.key.public_key()), False),
            (x509.AuthorityKeyIdentifier.from_issuer_public_key(by.key.public_key()), False),
            *([(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)] if address else []),
        ):
            made = made.add_extension(extension, critical)
        certificate = made.sign(by.key, hashes.SHA256())
        secret = self.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        self.file.write_bytes(secret + certificate.public_bytes(Encoding.PEM))
        self.fingerprint = certificate.fingerprint(hashes.SHA256()).hex()
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.file)

    def give_way_to(self, other):
        """The server that has this one shows the other from its next connection on."""
        self.tls.load_cert_chain(other.file)


@contextmanager
def rtsp_camera(tls=None):
    """It has `online`, `login` and `heard` as `footage.phone` has. With `moved_to`, it redirects after the login."""
    camera = SimpleNamespace(online=threading.Event(), login=None, heard=[], moved_to=None)
    camera.online.set()

    class Camera(StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                while line := self.rfile.readline():
                    method, headers = line.split()[0], parse_headers(self.rfile)
                    camera.heard.append(login := headers.get("Authorization"))
                    status, more, body = "200 OK", "Session: 1\r\n", SDP * (method == b"DESCRIBE")
                    if camera.login and not knows(camera.login, login or "", ""):
                        status, more, body = "401 Unauthorized", 'WWW-Authenticate: Basic realm="app"\r\n', ""
                    elif camera.moved_to:
                        status, more, body = "302 Moved", f"Location: {camera.moved_to}\r\n", ""
                    elif method == b"SETUP":
                        more += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                    head = f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{more}Content-Length: {len(body)}\r\n\r\n"
                    self.wfile.write((head + body).encode())
                    if method == b"PLAY":
                        self.stream()
                        return

        def stream(self):
            encoder, numbers = av.CodecContext.create("libx264", "w"), itertools.count()
            encoder.width, encoder.height, encoder.pix_fmt = WIDTH, HEIGHT, "yuv420p"
            encoder.time_base, encoder.options = Fraction(1, 30), {"preset": "ultrafast", "tune": "zerolatency"}
            for n in itertools.takewhile(lambda _: camera.online.is_set() and not ended.wait(0.01), itertools.count()):
                frame = av.VideoFrame.from_ndarray(picture(n), format="bgr24")
                frame.pts = n
                for unit in b"".join(map(bytes, encoder.encode(frame))).split(b"\0\0\1")[1:]:
                    packet = struct.pack(">BBHII", 0x80, 96, next(numbers), n * 3000, 1) + unit.rstrip(b"\0")
                    self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)

    ended = threading.Event()
    with ThreadingTCPServer(("127.0.0.1", 0), Camera) as server:
        server.daemon_threads = True
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        camera.host = f"{'rtsps' if tls else 'rtsp'}://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield camera
        finally:
            ended.set()
            server.shutdown()
