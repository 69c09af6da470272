"""A stand-in for a browser's push service and for the browser behind it, on the loopback."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SILENCE = None


class Received(NamedTuple):
    path: str
    message: dict
    headers: dict
    sender_key: str
    """The public key that signed the claims."""
    claims: dict


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _raw(text):
    return urlsafe_b64decode(text + "==")


def _verified(authorization):
    """The key and the claims of a VAPID header (RFC 8292). Raises at a bad signature."""
    fields = dict(part.split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_raw(signature)[:32], _raw(signature)[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _raw(fields["k"]))
    key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return fields["k"], json.loads(_raw(signed.split(".")[1]))


class PushService:
    """Decrypts each message, and then answers with `status` and `headers`."""

    def __init__(self):
        self.status, self.headers, self.received = 201, {}, []
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._closing = threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service._answer(self)

            def log_message(self, *words):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def subscription(self, name="phone"):
        """As a browser's `PushSubscription.toJSON()`."""
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(self._secret)}
        return {"endpoint": f"{self.origin}/{name}", "expirationTime": None, "keys": keys}

    def bodies(self):
        return [each.message["body"] for each in self.received]

    def _answer(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        sealed = request.rfile.read(int(headers["content-length"]))
        plain = http_ece.decrypt(sealed, private_key=self._key, auth_secret=self._secret)
        status, signed = self.status, _verified(headers["authorization"])
        self.received.append(Received(request.path, json.loads(plain), headers, *signed))
        if status is SILENCE:
            self._closing.wait()
            return
        request.send_response(status)
        for name, value in {"Content-Length": "0", **self.headers}.items():
            request.send_header(name, value)
        request.end_headers()
