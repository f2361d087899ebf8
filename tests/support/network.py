"""A server with a certificate from a root of its own, and proxies, all on loopback.

The proxies take every host name to mean the one server that they are given, so no name is ever looked up.
"""

import select
import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import datetime
from ipaddress import ip_address
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HOST = "service.test"


def write_certificate(file):
    """Its own root, for 127.0.0.1 and HOST, followed by its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test root")
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName(HOST)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1))
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + private)
    return file


@contextmanager
def _relay(target, greet):
    """`greet` takes the client's handler, and gives the line to relay, or None to refuse. Yields the port."""

    class Handler(StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            with suppress(OSError):
                if client := greet(self):
                    with client, socket.create_connection(("127.0.0.1", target)) as server:
                        _pass_on(client, server)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()


def _pass_on(client, server):
    while True:
        for source in select.select([client, server], [], [])[0]:
            if not (data := source.recv(65_536)):
                return
            (server if source is client else client).sendall(data)


def with_tls(url, certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return _relay(urlsplit(url).port, lambda handler: context.wrap_socket(handler.request.dup(), server_side=True))


def http_proxy(port, login=None):
    def greet(handler):
        head = b"".join(iter(lambda: handler.rfile.readline().strip(), b""))
        is_let_in = login is None or login in head
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n" if is_let_in else b"HTTP/1.1 407 Who is it\r\n\r\n")
        return handler.request.dup() if is_let_in else None

    return _relay(port, greet)


def socks_proxy(port):
    def greet(handler):
        handler.request.recv(256)
        handler.wfile.write(b"\x05\x00")
        is_by_name = HOST.encode() in handler.request.recv(256)
        handler.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        return handler.request.dup() if is_by_name else None

    return _relay(port, greet)
