"""A small OpenID provider on loopback. It checks the client's secret and PKCE, and can be told to misbehave."""

import base64
import hashlib
import json
import secrets
import threading
import time
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID = "schedviz"
CLIENT_SECRET = "known-to-both"


def new_key():
    return ECKey.generate_key("P-256", {"kid": "only"})


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = self.signing_key = new_key()
        self.claims = {}  # Of the next ID token.
        self.userinfo = {}
        self.grants = {}

    def settings(self, **more):
        variables = {"ISSUER": self.issuer, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET, **more}
        return {f"SCHEDVIZ_OIDC_{name}": value for name, value in variables.items()}

    def consent(self, authorization_url):
        """Where the browser is sent once the person has agreed."""
        asked = dict(parse_qsl(urlsplit(authorization_url).query))
        code = secrets.token_hex(8)
        self.grants[code] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def redeem(self, form, authorization):
        asked = self.grants.pop(form["code"], {})
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        client = base64.b64decode(authorization.removeprefix("Basic ")).decode()
        if (client, challenge.decode()) != (f"{CLIENT_ID}:{CLIENT_SECRET}", asked.get("code_challenge")):
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 60, "nonce": asked["nonce"]}
        id_token = jwt.encode({"alg": "ES256", "kid": "only"}, claims | self.claims, self.signing_key)
        return 200, {"token_type": "Bearer", "access_token": "opaque", "id_token": id_token}

    def documents(self):
        return {
            "/.well-known/openid-configuration": {
                "issuer": self.issuer,
                "jwks_uri": f"{self.issuer}/keys",
                "id_token_signing_alg_values_supported": ["ES256"],
                **{f"{name}_endpoint": f"{self.issuer}/{name}" for name in ("authorization", "token", "userinfo")},
            },
            "/keys": {"keys": [self.key.as_dict(private=False)]},
            "/userinfo": {"sub": self.claims.get("sub"), **self.userinfo},
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/authorization?"):
            link = escape(self.server.consent(self.path))
            self.reply(200, f'<link rel="icon" href="data:,"><a href="{link}">Allow</a>', "text/html")
        else:
            self.reply(200, json.dumps(self.server.documents()[self.path]))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, document = self.server.redeem(form, self.headers["Authorization"])
        self.reply(status, json.dumps(document))

    def reply(self, status, text, content_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_arguments):
        pass


@contextmanager
def openid_provider():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
