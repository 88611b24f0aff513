"""Digests of the rolls and choices that an action calls for, which are its "terms".

Comparing them shows whether the action has the same odds and dice on another board.
"""

from hashlib import blake2b
from typing import Any

from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.dice.questions import Choice, Roll


def digest_of(*parts: object, length: int = 8) -> str:
    text = "\0".join(map(str, parts))
    return blake2b(text.encode(errors="surrogatepass"), digest_size=length // 2).hexdigest()


def watch_terms(queue: AnswerQueue) -> list[str]:
    """A list that gains a digest of each roll and choice, as a rule asks this queue for it."""
    terms: list[str] = []
    queue.on_asked = lambda asked: terms.extend(map(_term, asked))
    return terms


def _term(asked: Roll[Any] | Choice) -> str:
    """The digest leaves out the prompt, which mentions things that change no odds, such as damage taken."""
    if isinstance(asked, Choice):
        return digest_of(asked.key, *(alternative.word for alternative in asked.alternatives))
    return digest_of(asked.key, asked.unit, asked.dice, asked.chart())
