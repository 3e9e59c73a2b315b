"""Talk HTTP and HTTPS with requests to servers on the loopback interface."""

import gzip
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import requests

CERTIFICATE = str(Path(__file__).resolve().parents[2] / "testdata" / "lib" / "localhost.pem")


class Echo(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = gzip.compress(json.dumps([self.path, self.headers["Cookie"], self.headers["Authorization"], sent]).encode())
        self.send_response(302 if self.path == "/old" else 200)
        for header in ("Location", "/new"), ("Set-Cookie", "seen=1"), ("Content-Encoding", "gzip"), ("Content-Length", len(body)):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass


for scheme in "http", "https":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Echo)
    if scheme == "https":
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(CERTIFICATE)
        server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"{scheme}://127.0.0.1:{server.server_port}"
    with requests.Session() as session:
        session.trust_env, session.verify = False, CERTIFICATE
        for n in range(100):
            answers = session.get(url + "/old"), session.post(url, params={"q": f"é {n}"}, json={"n": n}, auth=("me", "pw"))
        print([(answer.status_code, len(answer.history), answer.json()) for answer in answers])

with requests.Session() as session:
    session.trust_env = False
    try:
        session.get(url)
    except requests.exceptions.SSLError as error:
        print("refused:", "self-signed certificate" in str(error))
