"""This module checks and matches typed words, and puts numbers and lists into words."""

import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from operator import eq

from refconsole.engine import limits
from refconsole.engine.refusal import Refusal

# C0 and C1 controls, line separators, direction overrides and lone surrogates.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
INTEGER = re.compile(r"[+-]?[0-9]+")
_MOST_LISTED = 12
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_WITH_PLACES = re.compile(r"\b\d+\.\d+(?=%)")
_CLOSE = 0.7


def plain_text(text: str, what: str, longest: int = limits.TEXT_LENGTH) -> str:
    """Return `text`, unless it is too long or could steer a terminal."""
    if len(text) > longest:
        raise Refusal(f"{capital(what)} has {len(text):,} characters; the limit is {longest:,}.")
    if found := CONTROL.search(text):
        raise Refusal(f"{capital(what)} holds the control character U+{ord(found[0]):04X}. Take it out.")
    return text


def plain_dashes(text: str) -> str:
    """Replace each dash or minus sign that a word processor put in with a hyphen."""
    return _DASHES.sub("-", text)


def quoted(word: str) -> str:
    """A typed word as a message repeats it: short, and harmless."""
    shown = CONTROL.sub("?", word[:40])
    return f"'{shown}...'" if len(word) > 40 else f"'{shown}'"


def whole_number(word: str, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
    if not INTEGER.fullmatch(word) or len(word) > 12 or not low <= int(word) <= high:
        raise Refusal(f"{capital(what)} must be a whole number from {low} to {high}, not {quoted(word)}.")
    return int(word)


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:60], list(known), n=1, cutoff=likeness)), None)


def closest(word: str, known: Collection[str]) -> str | None:
    """The known word that `word` is a slip for, if any is close enough to suggest."""
    # One wrong letter, or two swapped, is much of a word of three, but still a slip.
    short = (each for each in known if len(each) == len(word) == 3)
    slips = (each for each in short if sorted(each) == sorted(word) or sum(map(eq, each, word)) == 2)
    return nearest(word, known, _CLOSE) or next(slips, None)


def advice(word: str, known: Collection[str]) -> str:
    """A sentence that points from a wrong word to the right ones."""
    if close := closest(word, known):
        return f"Did you mean {close}?"
    return f"Use {listed(known, 'or')}." if known else "There is none yet."


def match_word(word: str, known: Collection[str], what: str) -> str:
    """The one known word that `word` is, or is a prefix of. A prefix never ends inside a number."""
    word = word.lower()
    if word in known:
        return word
    begun = (each for each in known if word and each.startswith(word))
    found = [each for each in begun if not each[len(word) - 1 : len(word) + 1].isdigit()]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(word)} could be {listed(found, 'or')}.")
    raise Refusal(f"There is no {what} {quoted(word)}. {advice(word, known)}")


def listed(items: Iterable[str], joiner: str = "and", most: int = _MOST_LISTED) -> str:
    """`a, b and c`; a long list ends in a count."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def joined(*parts: str | None, by: str = ", ") -> str:
    """Those of the parts that are not empty, with commas between."""
    return by.join(filter(None, parts))


def paragraphs(prose: str) -> list[str]:
    """Lines are joined, except that a blank line or a leading dash starts a new paragraph."""
    return [" ".join(each.split()) for each in re.split(r"\n\s*\n|\n(?=\s*- )", prose) if each.strip()]


def counted(count: int | Fraction, one: str, many: str = "") -> str:
    return f"{figure(count)} {one if count == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    """Such as `red's` or `raiders'`."""
    return f"{name}'" if name.lower().endswith("s") else f"{name}'s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def rounded(value: float | Fraction) -> int | float:
    """An exact value as JSON shows it: to two places."""
    return int(value) if value.as_integer_ratio()[1] == 1 else float(round(Fraction(value), 2))


def adding_up(parts: Mapping[str, Fraction], whole: Fraction | None = None) -> dict[str, Fraction]:
    """The parts to two places, so that they add up to their rounded sum. Give `whole` if that is settled."""
    cents = {name: part * 100 // 1 for name, part in parts.items()}
    short = round(100 * (sum(parts.values()) if whole is None else whole)) - sum(cents.values())
    raised = sorted(parts, key=lambda name: cents[name] - parts[name] * 100)[:short]
    return {name: Fraction(each + (name in raised), 100) for name, each in cents.items()}


def figure(value: float | Fraction) -> str:
    return str(rounded(value))


def percent(chance: Fraction) -> str:
    """A chance to two places, which says 0% or 100% only when that is exact."""
    shown = round(chance * 100, 2)
    if shown == 0 and chance > 0:
        return "<0.01%"
    if shown == 100 and chance < 1:
        return ">99.99%"
    return f"{float(shown):g}%"


def bracketed(remark: str) -> str:
    """A remark to put after a word, or nothing."""
    return f" ({remark})" if remark else ""


def titled(title: str, subtitle: str) -> str:
    return f"{title} · {subtitle}" if subtitle else title


def signed(points: float | Fraction) -> str:
    return f"+{figure(points)}" if points > 0 else figure(points)


def whole_percentages(text: str) -> str:
    """Round a text's percentages for the screen. Near 0 and 100 they would read as impossible or certain."""

    def whole(found: re.Match[str]) -> str:
        value = float(found[0])
        return str(int(value + 0.5)) if 1 <= value <= 99 else found[0]

    return _WITH_PLACES.sub(whole, text)
