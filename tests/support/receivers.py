"""Loopback stand-ins for four group chats and a mail server. Each refuses what its service's manual says it does."""

import base64
import email
import email.policy
import hashlib
import hmac
import json
import socketserver
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

TOKEN, SECRET, PASSWORD = "tok3n0123456789abcdef", "SECs3cr3t0123456789", "pa55 w0rd-of-mail"
PATHS = {
    "dingtalk": f"/robot/send?access_token={TOKEN}",
    "feishu": f"/open-apis/bot/v2/hook/{TOKEN}",
    "wecom": f"/cgi-bin/webhook/send?key={TOKEN}",
    "slack": f"/services/T000/B000/{TOKEN}",
}


class _Running:
    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def _signed(key, text):
    return base64.b64encode(hmac.new(key.encode(), text.encode(), hashlib.sha256).digest()).decode()


def _dingtalk(query, body, size):
    stamp = query.get("timestamp", ["0"])[0]
    if abs(int(stamp) / 1000 - time.time()) > 3600 or query.get("sign") != [_signed(SECRET, f"{stamp}\n{SECRET}")]:
        return None, 200, {"errcode": 310000, "errmsg": "sign not match"}
    if size > 20_000 or body["msgtype"] != "text" or any(body.get("at", {}).values()):
        return None, 200, {"errcode": 460101, "errmsg": "message too long, or not text"}
    return body["text"]["content"], 200, {"errcode": 0, "errmsg": "ok"}


def _feishu(query, body, size):
    stamp = body.get("timestamp", "0")
    if abs(int(stamp) - time.time()) > 3600 or body.get("sign") != _signed(f"{stamp}\n{SECRET}", ""):
        return None, 200, {"code": 19021, "msg": "sign match fail"}
    if size > 20_000 or body["msg_type"] != "text":
        return None, 400, {"code": 9499, "msg": "Bad Request"}
    return body["content"]["text"], 200, {"code": 0, "msg": "success", "data": {}}


def _wecom(query, body, size):
    if body["msgtype"] != "text" or list(body["text"]) != ["content"] or len(body["text"]["content"].encode()) > 2048:
        return None, 200, {"errcode": 40058, "errmsg": "text.content exceed max length 2048"}
    return body["text"]["content"], 200, {"errcode": 0, "errmsg": "ok"}


def _slack(query, body, size):
    if not 0 < len(body["text"]) <= 4000 or body["mrkdwn"] or body["unfurl_links"]:
        return None, 400, "invalid_payload"
    return body["text"], 200, "ok"


class _ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw, server = self.rfile.read(int(self.headers["Content-Length"])), self.server
        kind = next(kind for kind, path in PATHS.items() if self.path.startswith(path))
        assert self.headers["Content-Type"].startswith("application/json")
        judge = {"dingtalk": _dingtalk, "feishu": _feishu, "wecom": _wecom, "slack": _slack}[kind]
        text, status, reply = judge(parse_qs(urlsplit(self.path).query), json.loads(raw), len(raw))
        if server.script and (scripted := server.script.pop(0)):
            text, (status, reply) = None, scripted
        if text is not None:
            server.texts.append(text)
        if status:
            content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class ChatServer(_Running, ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _ChatHandler)
        self.texts = []
        # For the next requests: a status and a reply in the place of the service's own. Status 0 hangs up.
        self.script = []

    def variables(self, kind, name="team"):
        url = f"http://127.0.0.1:{self.server_port}{PATHS[kind]}"
        return {
            f"QWEN_ASSISTANT_WEBHOOK_URL_{name.upper()}": url,
            f"QWEN_ASSISTANT_WEBHOOK_SECRET_{name.upper()}": SECRET,
        }


class _MailHandler(socketserver.BaseRequestHandler):
    def handle(self):
        self.link, self.to, self.is_secure = self.request, [], False
        try:
            if self.server.security == "tls":
                self._secure()
            self.lines = self.link.makefile("rb")
            self._say("220 here")
            while line := self.lines.readline().decode().strip():
                getattr(self, f"_{line.split()[0].lower()}", lambda _: self._say("250 ok"))(line)
        except OSError:
            pass
        finally:
            self.link.close()

    def _say(self, text):
        self.link.sendall(f"{text}\r\n".encode())

    def _secure(self):
        self.link, self.is_secure = self.server.tls.wrap_socket(self.link, server_side=True), True
        self.lines = self.link.makefile("rb")

    def _ehlo(self, line):
        self._say("250-here\r\n" + "250-STARTTLS\r\n" * (self.server.security == "starttls") + "250 AUTH PLAIN")

    def _starttls(self, line):
        self._say("220 go on")
        self._secure()

    def _auth(self, line):
        password = base64.b64decode(line.split()[2]).decode().split("\0")[2]
        self.server.logins.append(self.is_secure)
        self._say("235 ok" if password == PASSWORD else f"535 {password} is wrong")

    def _rcpt(self, line):
        address = line.partition("<")[2].rstrip(">")
        self.to += [address] * ("nobody" not in address)
        self._say("550 no such user" if "nobody" in address else "250 ok")

    def _data(self, line):
        self._say("354 go on")
        content = b"".join(line.removeprefix(b".") for line in iter(self.lines.readline, b".\r\n"))
        assert content.isascii()
        self.server.mails.append((self.to, email.message_from_bytes(content, policy=email.policy.default)))
        self._say("250 taken")


class MailServer(_Running, socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, security="none", certificate=None):
        super().__init__(("127.0.0.1", 0), _MailHandler)
        self.security, self.port = security, self.server_address[1]
        self.mails, self.logins = [], []
        if certificate:
            self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.tls.load_cert_chain(certificate)


def write_certificate(file):
    """Self-signed, for localhost, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    return file
