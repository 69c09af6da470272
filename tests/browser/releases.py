"""A site whose release a test can replace."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx

HASHED = re.compile(rb"(-[\w-]{8})(\.(?:js|css))\b")


class Releases(ThreadingHTTPServer):
    """Stands before the server, with its release's name in that of every script and style sheet.

    As after a real upgrade, the files of another release are gone. It passes on only a GET.
    """

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.upstream = httpx.Client(base_url=server.url, timeout=30, verify=False)
        self.release, self.up = "One", True
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.upstream.close()
        super().__exit__(*error)

    def handle_error(self, request, address):
        """A browser hangs up whenever it likes."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        release = self.server.release
        if not self.server.up:
            return self.send_error(502)
        if re.search(r"/assets/.*\.(js|css)$", self.path) and f"_{release}." not in self.path:
            return self.send_error(404)
        answer = self.server.upstream.get(self.path.replace(f"_{release}.", "."))
        body = HASHED.sub(rf"\1_{release}\2".encode(), answer.content)
        self.send_response(answer.status_code)
        for name in {"content-type", "content-language"} & set(answer.headers):
            self.send_header(name, answer.headers[name])
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        return self.wfile.write(body)

    def do_POST(self):
        self.send_error(502)

    def log_message(self, *what):
        pass
