"""A browser's half of web push, from RFC 8291 and RFC 8292, with none of the sender's libraries."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    def __init__(self, endpoint):
        self.endpoint, self.auth = endpoint, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def request(self, **choices):
        raw = {"p256dh": self.public, "auth": self.auth}
        keys = {name: urlsafe_b64encode(raw[name]).decode().rstrip("=") for name in raw}
        return {"endpoint": self.endpoint, "keys": keys, "time_zone": "UTC", **choices}

    def read(self, request, server_key):
        """The message in a request, which the holder of `server_key` must have signed."""
        self._check_signature(request.headers["Authorization"], server_key)
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert len(request.body) <= 4096
        salt, sender, sealed = request.body[:16], request.body[21:86], request.body[86:]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        seed = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def _check_signature(self, header, server_key):
        head, claims, signature, key = re.fullmatch(
            r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", header
        ).groups()
        assert (key, json.loads(decoded(head))["alg"]) == (server_key, "ES256")
        halves = decoded(signature)[:32], decoded(signature)[32:]
        signed = encode_dss_signature(*map(int.from_bytes, halves))
        point(decoded(key)).verify(signed, f"{head}.{claims}".encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(claims))
        assert claims["aud"] == "{}://{}".format(*urlsplit(self.endpoint))
        assert re.fullmatch(r"mailto:\S+@\S+", claims["sub"])
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
