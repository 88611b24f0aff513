"""People's names, in any script."""

import pytest
from hypothesis import given, strategies

from refconsole.engine.text.names import as_word, is_word
from support.game_driver import GameDriver
from support.programs import call, play

NAMES = [
    ("राम", "राम"),
    ("İpek", "ipek"),
    ("O'Neil", "oneil"),
    ("Mary Ann", "mary-ann"),
    ("น้ำ ฝน", "น้ำ-ฝน"),
    ("Dave 2", "dave2"),
]


@pytest.mark.parametrize(("name", "word"), NAMES)
@pytest.mark.parametrize("quotes", ["{}", '"{}"', "“{}”"])
def test_a_player_is_shown_as_typed_and_named_by_a_word_or_in_quotes(name, word, quotes):
    game = GameDriver("ogre-blank")
    assert game.do(f"player {quotes.format(name)} on red") == f"{name} takes a seat on red."
    game.do(f'add hvy to "{name}"', f"add gev to {word}", "insert 0 note again")
    assert (game["hvy1.player"], game["gev1.player"], game["unfinished"]) == (word, word, 0)


def test_two_seats_never_share_a_word():
    game = GameDriver("ogre-blank", 'player "Mary Ann" on red', "add hvy to mary-ann")
    game.refuse("player mary-ann on red", "Mary Ann is already on red")
    game.refuse('player "MARY  ANN" on blue', "Mary Ann still has hvy1")
    game.refuse('player "7 of 9" on blue', "starts with a letter")


@pytest.mark.parametrize("document", ["report.html", "report.md", "report.csv", "sheets.html"])
def test_every_document_shows_the_name_as_typed(tmp_path, document):
    path, output = tmp_path / "game.json", tmp_path / document
    play(
        path, 'player "Mary Ann" on red', "add hvy to mary-ann", "add gev to blue", "fire hvy1 at gev1 roll 6"
    )
    assert call(output.stem, path, "-o", output).status == 0
    assert "Mary Ann" in output.read_text(encoding="utf-8")
    assert "mary-ann" not in output.read_text(encoding="utf-8").replace("red,mary-ann,", "")


@given(strategies.text(max_size=20))
def test_a_names_word_is_its_own_word(name):
    word = as_word(f"A{name}")
    assert is_word(word)
    assert as_word(word) == word


@pytest.mark.parametrize("name", ["Mary Ann", "Zoë O'Neil", "Jan van der Berg"])
def test_a_name_can_be_written_out_as_the_screen_shows_it(name):
    game = GameDriver("ogre-blank", f"player {name} on red", "player Mary on blue", "player Bob Roe on red")
    game.do(f"add 2 hvy to {name}", f"award 5 to {name.upper()}", "add gev to Mary")
    assert (game["hvy2.player"], game["gev1.player"]) == (as_word(name), "mary")
    game.do(f"give {name} to Bob Roe")
    assert game["hvy1.player"] == "bob-roe"
    game.do(f"give hvy1 {name}")
    assert game["hvy1.player"] == as_word(name)


def test_two_players_are_not_read_as_one_name():
    seats = (f"player {name} on red" for name in ("Ann", "Lee", "Ann Lee"))
    game = GameDriver("ogre-blank", *seats, "add hvy to ann", "give ann lee")
    assert game["hvy1.player"] == "lee"


def test_a_usage_line_parts_the_kinds_of_name_with_bars():
    GameDriver("ogre-blank").refuse("concede red blue", "concede SIDE|TEAM|PLAYER")
