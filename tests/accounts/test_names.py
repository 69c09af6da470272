import pytest

from accounts import guest_names, names
from accounts.refusals import Refused
from tests.playing import guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Anna", "ANNA"),
        ("Anna", "\u0410nn\u0430"),  # Cyrillic
        ("ANNA", "\u0391\u039d\u039d\u0391"),  # Greek
        ("Anna", "\uff21nna"),
        ("Anna", "𝐀𝐧𝐧𝐚"),
        ("Anna", "An na."),
        ("Anna", "Anna\ufe0f"),
        ("Niccolò", "Niccolo"),
        ("Bill", "BiII"),
        ("Bill", "B1ll"),
        ("Tom", "T0rn"),
        ("Вера", "вера"),
        ("Straße", "STRASSE"),
    ],
)
def test_names_that_look_alike_are_one_name(taken, wanted):
    guest(taken)
    with pytest.raises(Refused, match="taken"):
        guest(wanted)


def test_different_names_in_any_script_are_welcome():
    wanted = ["Anna", "Anne", "Вера", "Вика", "蜘蛛", "कमल", "कोमल", "O'Neil", "<b>Zoë</b> 🕷"]
    assert [guest(name).name for name in wanted] == wanted


@pytest.mark.parametrize(
    "name",
    ["", "  ", "x" * 25, "a\x00b", "a\u202eb", "a\u200bb", "\u3164", "...", "pacer"],
    ids=repr,
)
def test_an_unfit_name_is_refused(name):
    with pytest.raises(Refused):
        guest(name)


def test_a_player_may_restyle_their_own_name():
    names.rename(player := guest("anna lee"), "  Anna\n Lee ")
    assert player.name == "Anna Lee"


def test_generated_names_do_not_run_out(monkeypatch):
    monkeypatch.setattr(
        guest_names, "_parts", lambda: ("%(mood)s %(kind)s %(number)s", "Calm", "Fox")
    )
    assert len({guest().name for _ in range(120)}) == 120
