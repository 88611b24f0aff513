"""No bytes from a terminal end the console, and none that are not keys are typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from refconsole.tui.textual_patches.input_reader import InputReader
from support.sweeps import examples

PIECES = (
    *(b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[M", b"\x1b[<", b"\x1b[?", b"\x1b[200~", b"\x1b[201~", b"\x1b[48;"),
    *(b"0", b"1", b"1103", b"9" * 40, b";", b":", b"-", b"u", b"~", b"M", b"t", b"R", b"$y", b"[", b"\xc3"),
)


def read(*packets):
    reader = InputReader()
    return [*(message for packet in packets for message in reader.feed(packet)), *reader.after_silence(60)]


def keys(*packets):
    return [message.key for message in read(*packets) if isinstance(message, events.Key)]


def singly(data):
    return [bytes([byte]) for byte in data]


@examples(25, 100)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=12).map(b"".join)))
def test_after_any_bytes_the_next_key_is_read(packets):
    reader = InputReader()
    for packet in packets:
        list(reader.feed(packet))
    list(reader.after_silence(60))
    assert [message.key for message in reader.feed(b"a\x1b[A")] == ["a", "up"]


@given(st.text("0123456789;:<?-", max_size=40), st.sampled_from("utRmy"), st.booleans())
def test_no_part_of_a_sequence_is_typed_and_no_key_after_it_is_lost(parameters, final, is_split):
    data = f"\x1b[{parameters};;{final}ok\r".encode()
    assert keys(*(singly(data) if is_split else [data])) == ["o", "k", "enter"]


@pytest.mark.parametrize("row", [1, 24, 95])
def test_an_old_style_mouse_report_is_a_click_at_any_column(row):
    for column in range(1, 256):
        place = bytes([(column + 32) % 256, row + 32])
        data = b"\x1b[M " + place + b"\x1b[M#" + place + b"a"
        for packets in ([data], singly(data)):
            *clicks, key = read(*packets)
            wanted = [(kind, column - 1, row - 1) for kind in (events.MouseDown, events.MouseUp)]
            assert [(type(each), each.x, each.y) for each in clicks] == (wanted if column < 224 else [])
            assert key.key == "a"


def test_a_mouse_report_in_utf8_is_a_click_too():
    click, key = read(f"\x1b[M {chr(300 + 32)}%a".encode())
    assert (click.x, click.y, key.key) == (299, 4, "a")


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (b"\x1b[1103::122;5ua", ["a"]),
        (b"\x1b[<35;NaN;NaNMa\x1b[<0;4;NaNmN", ["a", "N"]),
        (b"\x1b[12\r", ["enter"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1bq", ["escape", "escape", "q"]),
        (b"\x1b[Z\x1bOQ\x1b[[A\x1b[15~\x1b[3~", ["shift+tab", "f2", "f1", "f5", "delete"]),
        (b"\x1b[1;5D\x1b[1;3C\x1b[1;3A", ["ctrl+left", "ctrl+right"]),
        ("é虎".encode(), ["é", "虎"]),
    ],
)
def test_keys_are_read_however_they_are_cut_into_packets(data, wanted):
    assert keys(data) == keys(*singly(data)) == wanted


@pytest.mark.parametrize("end", [b"\x1b[201~", b""])
def test_a_paste_comes_whole_and_plain_even_if_its_end_is_lost(end):
    (paste,) = read(*singly("\x1b[200~note \x1b[1mé\x1b[0m\rend".encode() + end))
    assert paste.text == "note é\rend"
