"""`spider bench_table`: how fast the table answers in real Chromium, beside a bare page."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from urllib.parse import urlsplit

from django.core.management.base import CommandError
from playwright.sync_api import Page, sync_playwright

from games import rules
from games.solver import solve

SETTLE_MS = 450

# A sample runs from the input event's own timestamp to the end of the main thread's work on the
# first frame that has the watched element somewhere else.
PROBE = """
window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
  .observe({ type: "longtask" });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => { window.dealtAt ??= performance.now() });
  }
};
window.watch = (element, eventType) => {
  const place = () => getComputedStyle(element).transform;
  const start = place();
  window.sample = new Promise((resolve) => {
    const frame = (since) => requestAnimationFrame(() => {
      if (place() === start) return frame(since);
      scheduler.postTask(() => resolve(performance.now() - since), { priority: "user-blocking" });
    });
    addEventListener(eventType, (event) => frame(event.timeStamp), { once: true, capture: true });
  });
  const { x, y, width } = element.getBoundingClientRect();
  return [x + width / 2, y + 5];
};
window.cardAt = (pile, count) => [...document.querySelectorAll(`[data-place="${pile}"]`)]
  .sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y).at(-count);
"""
BARE_PAGE = """
<meta name="viewport" content="width=device-width">
<div data-place="0" style="width: 34px; height: 48px; background: red; touch-action: none"></div>
<script>
  let moves = 0;
  onpointermove = onpointerup = () => { cardAt(0, 1).style.transform = `translateY(${++moves}px)` };
</script>
"""
LOADED = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].map((entry) => [entry.name, entry.transferSize])"""


def report(moves: int, slowdown: int) -> Iterator[str]:
    path = os.environ.get("SPIDER_CHROMIUM") or shutil.which("chromium")
    with _server() as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page(
            base_url=url, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True
        )
        yield from _report(Phone(page, slowdown), moves, url)


def _report(phone: "Phone", moves: int, url: str) -> Iterator[str]:
    page = phone.page
    cards = rules.shuffle(2, b"benchmark")
    line = solve(rules.opening(cards, "bicycle"))[0] or ()
    phone.open_game(cards)
    loaded = page.evaluate(LOADED)
    at_load, opening = phone.long_tasks(until="dealtAt"), phone.long_tasks()
    table, dealing = phone.play(line, moves)

    page.route("/bare", lambda route: route.fulfill(body=BARE_PAGE, content_type="text/html"))
    page.goto("/bare")
    bare = [(phone.drag(0, 1), phone.tap(0, 1)) for _ in range(moves)]

    yield "| pointer to first moved frame | median ms | p95 ms |\n| --- | --: | --: |"
    for name, pairs in (("the table", table), ("a bare page", bare)):
        for gesture, times in zip(("drag", "tap"), zip(*pairs, strict=True), strict=True):
            p95 = quantiles(times, n=20, method="inclusive")[-1]
            yield f"| {gesture}, {name} | {median(times):.0f} | {p95:.0f} |"
    foreign = [name for name, _ in loaded if urlsplit(name).netloc not in url]
    yield f"\nLong tasks, in ms, while the page loads: {at_load}"
    yield f"Long tasks, in ms, during the opening deal: {opening}"
    yield f"Long tasks, in ms, during each of {len(dealing)} dealt rows: {dealing}"
    yield f"Transferred: {sum(size for _, size in loaded) / 1000:.1f} kB in {len(loaded)} files"
    yield f"From other hosts: {foreign or 'nothing'}"


class Phone:
    def __init__(self, page: Page, slowdown: int) -> None:
        self.page = page
        page.add_init_script(PROBE)
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def open_game(self, cards: rules.Cards) -> None:
        page = self.page
        page.request.get("/api/me")
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        deal, headers = {"deal": " ".join(cards)}, {"X-CSRFToken": token}
        page.goto(page.request.post("/api/games", data=deal, headers=headers).json()["url"])
        # Playwright's own waiting runs scripts in the page, which would count as long tasks.
        page.wait_for_timeout(4000)

    def play(
        self, line: tuple[rules.Play, ...], moves: int
    ) -> tuple[list[tuple[float, float]], list[list[int]]]:
        """Follows a winning line: the times of a drag and a tap at each move, and of each row."""
        times: list[tuple[float, float]] = []
        dealing = []
        for play in line:
            if isinstance(play, rules.DealRow):
                self.page.wait_for_timeout(3 * SETTLE_MS)
                self.long_tasks()
                self._keys("KeyD", wait=3 * SETTLE_MS)
                dealing.append(self.long_tasks())
                continue
            if len(times) < moves:
                self.page.wait_for_timeout(SETTLE_MS)
                times.append(
                    (self.drag(play.source, play.count), self.tap(play.source, play.count))
                )
                # The tap chose its own place, which need not be the line's.
                self._keys("KeyU")
            self._keys(f"Digit{(play.source + 1) % 10}", wait=0)
            surplus = self.page.evaluate("document.querySelectorAll('[data-mark=chosen]').length")
            self._keys(*["ArrowDown"] * (surplus - play.count), f"Digit{(play.target + 1) % 10}")
            if len(times) == moves and not self.page.evaluate("!!cardAt('stock', 1)"):
                break
        return times, dealing

    def drag(self, pile: int, count: int) -> float:
        x, y = self._watch(pile, count, "pointermove")
        self._touch("touchStart", (x, y))
        self._touch("touchMove", (x, y + 30))
        time = self._sample()
        self._touch("touchEnd")
        self.page.wait_for_timeout(SETTLE_MS)
        return time

    def tap(self, pile: int, count: int) -> float:
        self._touch("touchStart", self._watch(pile, count, "pointerup"))
        self.page.wait_for_timeout(60)
        self._touch("touchEnd")
        time = self._sample()
        self.page.wait_for_timeout(SETTLE_MS)
        return time

    def long_tasks(self, until: str = "Infinity") -> list[int]:
        """Those since the last call that had ended by `until`, a time named in the page."""
        ended = f"longTasks.filter((task) => task.startTime + task.duration < {until}).length"
        return list(self.page.evaluate(f"longTasks.splice(0, {ended}).map((t) => t.duration)"))

    def _watch(self, pile: int, count: int, event: str) -> tuple[float, float]:
        x, y = self.page.evaluate(f"watch(cardAt({pile}, {count}), '{event}')")
        return x, y

    def _sample(self) -> float:
        # Asking at once would put Playwright's script between the event and its frame.
        self.page.wait_for_timeout(150)
        return float(self.page.evaluate("sample"))

    def _keys(self, *keys: str, wait: int = 150) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.page.wait_for_timeout(wait)

    def _touch(self, kind: str, *points: tuple[float, float]) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


@contextmanager
def _server() -> Iterator[str]:
    """A server on an empty SQLite file, whatever this shell's settings point to."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    foreign = ("SPIDER_", "DATABASE_URL", "REDIS_URL")
    env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    command = [sys.executable, "-m", "spider_site", "serve", "--no-dealer", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        env["SPIDER_DATA_DIR"] = folder
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
            try:
                # It prints its address once it is listening.
                if not (server.stdout and server.stdout.readline()):
                    raise CommandError("The server did not start.")
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()
