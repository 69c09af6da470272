"""Pages that stay open: while others play, and while the day turns."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from accounts.models import Group, Player
from games.deals import days
from games.models import Game
from tests.browser.table import Table, post
from tests.playing import win_daily


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def win(server, page):
    table = Table.start(page, "/api/daily/1")
    table.skip(server.solution(table.id))


def test_a_watchers_place_follows_a_win_with_no_request(server, new_page):
    watcher, rival = new_page(), new_page()
    post(watcher, "/api/me", {"name": "Slow"})
    win_daily(Player.objects.get(name="Slow"), 2000)
    watcher.goto("/leaderboard", wait_until="networkidle")
    expect(watcher.locator(".place")).to_contain_text("#1 of 1")
    requests = []
    watcher.on("request", lambda request: requests.append(request.url))
    win(server, rival)
    expect(watcher.locator(".place")).to_contain_text("#2 of 2")
    expect(watcher.locator("tbody tr")).to_have_count(2)
    expect(watcher.locator("tr.own")).to_contain_text(re.compile(r"^2\s*Slow"))
    expect(watcher.locator("tr.own").get_by_role("link", name="Watch the replay")).to_be_visible()
    expect(watcher.locator("rect.own")).to_contain_text("32:00")
    assert [url for url in requests if "/static/" not in url] == []


def test_an_open_group_follows_its_members_and_asks_the_last_before_it_ends(server, new_page):
    ann, bob = new_page("phone"), new_page()
    code = post(ann, "/api/groups", {"name": "Club"})["code"]
    ann.goto(f"/groups/{code}")
    members = ann.locator(".members li")
    post(bob, f"/api/groups/{code}/join")
    expect(members).to_have_count(2)
    post(bob, "/api/me", {"name": "Bob"})
    expect(members.filter(has_text="Bob")).to_have_count(1)
    win(server, bob)
    expect(ann.locator("table.board").get_by_role("link", name="Bob")).to_have_count(2)
    post(bob, f"/api/groups/{code}/leave")
    expect(ann.get_by_role("link", name="Bob")).to_have_count(0)
    button(ann, "Leave the group").click()
    button(ann.get_by_role("dialog", name="End this group?"), "Stay").click()
    assert Group.objects.get().members.count() == 1
    button(ann, "Leave the group").click()
    button(ann, "Leave and delete it").click()
    ann.wait_for_url("/groups")
    assert not Group.objects.exists()


def test_home_says_when_the_next_deal_comes_in_local_time_and_notices_it(new_page):
    page = new_page(timezone_id="Asia/Kolkata")
    page.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))  # The visitor's clock is wrong.
    page.goto("/")
    expect(page.locator(".countdown")).to_contain_text("New deals at 05:30")
    notice = page.get_by_text("A new day has begun")
    expect(notice).to_be_hidden()
    page.clock.fast_forward("24:00:00")
    expect(notice).to_be_visible()
    button(page, "Refresh the page").click()
    expect(notice).to_be_hidden()


def test_a_button_from_yesterday_says_that_the_day_has_turned(page):
    page.goto("/")
    play = button(page, "Play").first
    today = days.today()
    assert play.get_attribute("data-api") == f"/api/daily/1?day={today}"
    stale = f"/api/daily/1?day={today - timedelta(days=1)}"
    play.evaluate("(button, path) => button.dataset.api = path", stale)
    play.click()
    expect(button(page, "Refresh the page")).to_be_visible()
    assert not Game.objects.exists()
