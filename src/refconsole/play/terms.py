"""What a rule has asked for, in a form that tells whether it still asks the same on another board."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from refconsole.engine.dice.questions import Choice, Roll


def digest_of(*parts: object, length: int = 8) -> str:
    text = "\0".join(map(str, parts))
    return blake2b(text.encode(errors="surrogatepass"), digest_size=length // 2).hexdigest()


def terms_of(asked: Iterable[Roll[Any] | Choice]) -> tuple[str, ...]:
    """Prompts are left out, since they tell of things that change no odds, such as the damage so far."""
    return tuple(
        digest_of(each.key, *(alternative.word for alternative in each.alternatives))
        if isinstance(each, Choice)
        else digest_of(each.key, each.unit, each.dice, each.chart())
        for each in asked
    )
