"""Trino's `verify`, on a stand-in behind a certificate that nobody has signed."""

import ssl
from contextlib import closing
from datetime import datetime
from ipaddress import ip_address

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from qwen_assistant.errors import DatabaseUnreachable, UsageError
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.sql.engines.server import DatabaseServerEngine
from tests.support.http import LoopbackServer


class TrinoServer(LoopbackServer):
    def handle(self, request):
        request.rfile.read(int(request.headers["Content-Length"]))
        column = {"name": "n", "type": "bigint", "typeSignature": {"rawType": "bigint", "arguments": []}}
        request.send(200, {"id": "1", "infoUri": "", "stats": {}, "columns": [column], "data": [[1]]})


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=trino")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem, file = serialization.Encoding.PEM, tmp_path_factory.mktemp("tls") / "trino.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return file


@pytest.fixture
def select(certificate, monkeypatch):
    # As a company's machines have it. It must not win over the URL.
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", certifi.where())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with TrinoServer() as server:
        server._server.socket = context.wrap_socket(server._server.socket, server_side=True)

        def select(options):
            address = read_address(f"trino://ann:secret@{server.url.removeprefix('http://')}/hive/sales{options}")
            with closing(DatabaseServerEngine(address, "UTC", 5)) as engine:
                return engine.run("SELECT 1", 1).rows

        yield select


@pytest.mark.parametrize("verify", ["false", "False", "{file}"])
def test_it_is_checked_by_a_ca_file_or_not_at_all(select, certificate, verify, recwarn):
    assert select(f"?verify={verify.format(file=certificate)}") == [(1,)]
    assert not recwarn


@pytest.mark.parametrize("options", ["", "?verify=true"])
def test_an_untrusted_certificate_is_named_with_its_remedy(select, options):
    with pytest.raises(DatabaseUnreachable, match=r"certificate is not trusted\. Add verify=FILE"):
        select(options)


def test_a_missing_ca_file_is_named(select):
    with pytest.raises(UsageError, match="there is no file flase"):
        select("?verify=flase")
