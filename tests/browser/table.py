"""Plays on the table in a page as a person does: by drag, by tap or by key."""

import math
import time

from playwright.sync_api import expect

from games.rules import DealRow, action_to_json

DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.5, 17

# A card's style says where it will lie, so this is right even while cards are in the air.
READ_PILES = """async (untilKnown) => {
  const read = () => {
    const table = document.querySelector(".card-table").getBoundingClientRect();
    const box = (element) => {
      const { e, f } = new DOMMatrix(element.style.transform);
      const { offsetWidth: width, offsetHeight: height } = element;
      return { x: table.x + e, y: table.y + f, width, height, face: element.dataset.card ?? null };
    };
    return [...document.querySelectorAll(".card-table .outline[data-pile]")].map((space, pile) => ({
      space: box(space),
      cards: [...document.querySelectorAll(`.card-spot[data-place="${pile}"]`)]
        .map(box).sort((a, b) => a.y - b.y),
    }));
  };
  const turning = (piles) => piles.some(({ cards }) => cards.at(-1)?.face === null);
  for (let tries = 0; untilKnown && turning(read()); tries++) {
    if (tries > 3000) throw new Error("A top card never turned up.");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return read();
}"""

PLAY_ELSEWHERE = """([id, actions]) => new Promise((resolve, reject) => {
  const socket = new WebSocket(`ws://${location.host}/ws/games/${id}`);
  let last;
  socket.onmessage = ({ data }) => {
    const { type, seq, message } = JSON.parse(data);
    if (type === "reject") reject(new Error(message));
    if (last === undefined) {
      last = seq + actions.length;
      actions.forEach((action, n) => socket.send(JSON.stringify({ ...action, seq: seq + n + 1 })));
    }
    if (seq === last) {
      socket.close();
      resolve(last);
    }
  };
})"""


def post(page, path, body=None):
    """Calls the API as the page's visitor, and returns the answer."""
    page.request.get("/api/me")
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    response = page.request.post(path, data=body or {}, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()


class Table:
    def __init__(self, page):
        self.page = page
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.moves = page.locator(".game-moves")
        self.notice = page.locator(".game-notice")
        self.stock = page.locator(".stock-button")
        self.id = None
        self._devtools = page.context.new_cdp_session(page)
        self._pressed = 0.0, (0, 0)

    @classmethod
    def start(cls, page, path, body=None):
        """Begins a game by a POST to `path`, and opens its table."""
        link = post(page, path, body)
        page.goto(link["url"])
        table = cls(page).ready()
        table.id = link["id"]
        return table

    @classmethod
    def of_deal(cls, page, cards, line=()):
        """A practice game of these cards, with `line` already played."""
        table = cls.start(page, "/api/games", {"deal": " ".join(cards)})
        return table.skip(line) if line else table

    def skip(self, line):
        """Plays a line at once through a socket of its own, as another tab would."""
        moves = self.page.evaluate(PLAY_ELSEWHERE, [self.id, list(map(action_to_json, line))])
        expect(self.moves).to_have_text(str(moves))
        return self

    def ready(self):
        """Waits for the first face-up card."""
        expect(self.page.locator(".card-spot[data-card]").first).to_be_attached()
        return self

    def piles(self, *, wait=True):
        """For each pile the boxes of its `space` and `cards`, once every top card is known."""
        return self.page.evaluate(READ_PILES, wait)

    def faces(self, *, wait=True):
        """Each pile from the bottom up, with None for a back."""
        return [[card["face"] for card in pile["cards"]] for pile in self.piles(wait=wait)]

    def tool(self, name):
        return self.page.locator(".game-tools").get_by_role("button", name=name, exact=True)

    def dialog(self, name):
        return self.page.get_by_role("dialog", name=name)

    def choose(self, *names):
        """Presses buttons by name, one after another, each in the dialog that is then open."""
        for name in names:
            self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def play(self, *plays, by="drag"):
        """Plays moves and rows by "drag", "tap" or "key". A phone's page uses a finger."""
        for play in plays:
            if isinstance(play, DealRow):
                self.deal(by)
            else:
                {"drag": self.drag, "tap": self.tap_until, "key": self.type}[by](play)

    def deal(self, by="tap"):
        if by == "key":
            self.page.keyboard.press("KeyD")
            return
        self.press(*centre(self.stock.bounding_box()))

    def drag(self, move):
        piles = self.piles()
        target = piles[move.target]
        end = centre([target["space"], *target["cards"]][-1])
        self.stroke(grip(piles[move.source], move.count), end)

    def tap(self, pile, count=1):
        """Taps a card, and returns the pile that grew by it, if one did."""
        before = self.piles()
        self.press(*grip(before[pile], count))
        after = self.piles(wait=False)
        grown = (n for n, now in enumerate(after) if len(now["cards"]) > len(before[n]["cards"]))
        return next(grown, None)

    def tap_until(self, move):
        """Taps the run from place to place until it is on the move's target, or has gone home."""
        pile = move.source
        for _ in range(10):
            pile = self.tap(pile, move.count)
            if pile in (move.target, None):
                return
        raise AssertionError(f"Taps never made the move {move}.")

    def type(self, move):
        keyboard, into_space = self.page.keyboard, not self.piles()[move.target]["cards"]
        keyboard.press(f"Digit{(move.source + 1) % 10}")
        if into_space:
            for _ in range(self.page.locator("[data-mark=chosen]").count() - move.count):
                keyboard.press("ArrowDown")
        keyboard.press(f"Digit{(move.target + 1) % 10}")

    def press(self, x, y):
        """One deliberate tap: never so soon after another at that spot as to be a double tap."""
        when, where = self._pressed
        if math.dist(where, (x, y)) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)
        self._pressed = time.monotonic(), (x, y)

    def burst(self, *points, apart=0.16):
        """Quick taps. They carry their own times, so that a slow machine cannot pull them apart."""
        start = time.time()
        for number, (x, y) in enumerate(points):
            for down, late in ((True, 0), (False, 0.04)):
                if self.touch:
                    method, kind = "Touch", "touchStart" if down else "touchEnd"
                    event = {"touchPoints": [{"x": x, "y": y}] if down else []}
                else:
                    method, kind = "Mouse", "mousePressed" if down else "mouseReleased"
                    clicks = points[: number + 1].count((x, y))
                    event = {"x": x, "y": y, "button": "left", "clickCount": clicks}
                event |= {"type": kind, "timestamp": start + number * apart + late}
                self._devtools.send(f"Input.dispatch{method}Event", event)

    def key(self, code, key, *, ctrl=False, shift=False):
        """The key at the place `code`, on a layout where it types `key`."""
        event = {"type": "keyDown", "code": code, "key": key, "modifiers": 2 * ctrl + 8 * shift}
        self._devtools.send("Input.dispatchKeyEvent", event)

    def emulate(self, what, **how):
        self._devtools.send(f"Emulation.set{what}Override", how)

    def stroke(self, start, *path, release=True):
        """Presses at `start`, moves through the points of `path`, and lets go."""
        if self.touch:
            self.fingers("touchStart", start)
            for point in path:
                self.fingers("touchMove", point)
            if release:
                self.fingers("touchEnd")
            return
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        for point in path:
            mouse.move(*point)
        if release:
            mouse.up()

    def fingers(self, kind, *points):
        """One touch event of the DevTools protocol, with a finger at each point."""
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def grip(pile, count):
    """The middle of what shows of the card that heads the top `count` cards."""
    card, *above = pile["cards"][-count:]
    return centre({**card, "height": above[0]["y"] - card["y"]} if above else card)


def faces_of(position):
    """A position of the rules engine, in the form of `Table.faces`."""
    return [[None] * len(pile.down) + list(pile.up) for pile in position.piles]
