"""`rediss://`, against a Redis whose certificate names 127.0.0.1 and is signed by itself."""

import os
import subprocess
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from config.local.programs import fetch_programs
from config.local.supervisor import Service, Supervisor, free_port, own_command
from tests.service import listens

USE_EACH_CLIENT = """
from django.core.cache import cache
from config.celery import app
from core.limits import redis_at
from django.conf import settings

for use in (
    lambda: cache.set("key", 1),
    lambda: redis_at(settings.CACHE_URL).ping(),
    lambda: app.connection_for_write().ensure_connection(max_retries=0).default_channel,
    lambda: app.connection_for_read().ensure_connection(max_retries=0).default_channel,
):
    try:
        use()
        print("connected")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


def write_certificate(certificate_file, key_file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Test Redis")
    valid = now - timedelta(days=1), now + timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    certificate_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    write_certificate(certificate := folder / "certificate.pem", key := folder / "key.pem")
    command = [
        *(fetch_programs() / "redis-server", "--bind", "127.0.0.1", "127.0.0.2", "--save", ""),
        *("--port", 0, "--tls-port", port, "--tls-auth-clients", "no", "--protected-mode", "no"),
        *("--tls-cert-file", certificate, "--tls-key-file", key),
    ]
    with Supervisor() as supervisor:
        options = {"cwd": folder, "env": {"LC_ALL": "C"}}
        supervisor.start(Service("redis", command, log=folder / "log", options=options))
        supervisor.wait_until(lambda: listens(port), what="Redis")
        yield {"port": port, "certificate": certificate}


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("rediss://127.0.0.1:{port}/0", "refused"),
        ("rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "connected"),
        ("rediss://127.0.0.2:{port}/0?ssl_ca_certs={certificate}", "refused"),
        ("rediss://127.0.0.2:{port}/0?ssl_cert_reqs=CERT_NONE", "connected"),
    ],
)
def test_the_cache_the_limits_and_celery_verify_the_server(server, url, outcome):
    done = subprocess.run(
        own_command("manage", "shell", "--no-imports", "-c", USE_EACH_CLIENT),
        env=os.environ | {"REDIS_URL": url.format(**server)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == [outcome] * 4, done.stderr
