"""A player who speaks the public protocol to a real server."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games import rules

PATIENCE = 30
PASSWORD = "eight legs, ten piles"


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE))

    def until(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def close_code(self):
        """Reads on until the server closes the socket."""
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda message: False)
        return closed.value.rcvd.code


class GameSocket(Socket):
    def __init__(self, connection):
        super().__init__(connection)
        self.state = self.receive()
        self.seq = self.state["seq"]

    def answer(self, message):
        self.send(message)
        return self.until(lambda answer: answer["type"] != "state")

    def act(self, action):
        answer = self.answer({**rules.action_to_json(action), "seq": self.seq + 1})
        self.seq += answer["type"] == "ack"
        return answer

    def play(self, line):
        """The view after the line, all of which must be acked."""
        for action in line:
            answer = self.act(action)
            assert answer["type"] == "ack", answer
        return answer["view"]

    def await_start(self):
        if self.state["view"]["status"] == "waiting":
            self.state = self.until(lambda message: message["view"]["status"] != "waiting")
        return self.state["view"]


class Bot:
    def __init__(self, server, **headers):
        self.url = server.url
        self.headers = headers
        self.http = httpx.Client(timeout=PATIENCE, headers=headers, verify=False)
        self.get("/api/me")

    def get(self, path):
        return self.http.get(self.url + path)

    def request(self, path, body=None, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(self.url + path, json=body, headers=headers, **options)

    def post(self, path, body=None):
        response = self.request(path, body)
        assert response.status_code == 200, response.text
        return response.json()

    def submit(self, path, **fields):
        """Sends a form, which must be accepted."""
        response = self.request(path, data=fields)
        assert response.status_code == 302, response.text

    def sign_up(self, name):
        self.submit("/accounts/signup/", username=name, password1=PASSWORD)

    def log_in(self, name):
        self.submit("/accounts/login/", login=name, password=PASSWORD)

    def connect(self, path, origin=None, url=None):
        """`url` is that of another server of the same site."""
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            url.replace("http", "ws") + path,
            origin=origin or url,
            additional_headers={**self.headers, "Cookie": cookies},
            open_timeout=PATIENCE,
            close_timeout=1,
            max_queue=None,
        ).__enter__()

    def is_turned_away(self, path, origin=None):
        with pytest.raises(InvalidStatus, match="403"):
            self.connect(path, origin)

    def sit(self, game_id, url=None):
        return GameSocket(self.connect(f"/ws/games/{game_id}", url=url))

    def listen(self, path):
        return Socket(self.connect(path))

    def watch(self, code):
        return self.listen(f"/ws/races/{code}")

    def practice(self, suits=1, **options):
        return self.post("/api/games", {"suits": suits, **options})["id"]

    def join(self, code):
        return self.post(f"/api/races/{code}/join")["id"]
