"""A game's socket that a test can hold up, spoil and cut."""

import json


class Wire:
    """Stands between the page and the game's socket."""

    def __init__(self, page):
        self.up = True
        self.held = None
        self.spoil_next = False
        self.connections = []
        page.route_web_socket("**/ws/games/*", self._connect)

    def _connect(self, client):
        if not self.up:
            client.close(code=4000)
            return
        server = client.connect_to_server()
        self.connections.append((client, server))
        client.on_message(lambda text: self._pass(server, text))

    def _pass(self, server, text):
        if self.spoil_next and "count" in text:
            self.spoil_next = False
            text = json.dumps({**json.loads(text), "count": 13})
        if self.held is None:
            server.send(text)
        else:
            self.held.append(text)

    def release(self):
        held, self.held = self.held, None
        for text in held:
            self.connections[0][1].send(text)

    def cut(self, code=4000):
        self.up, self.held = False, None
        for end in self.connections[-1]:
            end.close(code=code)

    def silence(self):
        """The present connection stays open and carries nothing more to the server."""
        self.connections[-1][0].on_message(lambda text: None)
