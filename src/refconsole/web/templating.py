"""The one Jinja environment. It escapes all that it is given, for HTML or for Markdown."""

import re
from base64 import b64encode
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup
from msgspec import json

from refconsole.engine import limits
from refconsole.engine.rules.score import total
from refconsole.engine.rules.victory import result_remark, victory_terms
from refconsole.engine.text.words import (
    capital,
    counted,
    figure,
    listed,
    paragraphs,
    percent,
    rounded,
    signed,
    whole_percentages,
)
from refconsole.web.answer_keys import chances_of, keys_of, prompt_of

_BLOCKS_KEPT = 4 * limits.UNITS
_MARKDOWN_SIGNS = re.compile(
    r"[\\`*_\[\]|~#$@^]"  # emphasis, links, tables, headings, and a forum's maths and mentions
    r"|:(?=\S)|(?<=www)\."  # bare links and emoji
    r"|^[-+](?!\d)",  # lists and rules
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown_text(text: str) -> str:
    """One line that Markdown shows just as it was typed."""
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped).translate(_ENTITIES)


@cache
def asset(name: str) -> str:
    return (files("refconsole.web") / "static" / name).read_text(encoding="utf-8")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def macros(template: str) -> Any:
    return _environment().get_template(template).module


@lru_cache(maxsize=_BLOCKS_KEPT)
def drawn(macro: Callable[..., Markup], *values: Hashable, **named: Hashable) -> Markup:
    """A block that is likely to be asked for again, since a step changes few units."""
    return macro(*values, **named)


@pass_eval_context
def _finalize(context: EvalContext, value: object) -> object:
    if isinstance(value, str):
        return value if context.autoescape else markdown_text(value)
    return figure(value) if isinstance(value, Fraction) else value


def _decimal(value: Fraction) -> str:
    return f"{rounded(value):.2f}"


def _signed_decimal(value: Fraction) -> str:
    return ("+" if round(value, 2) > 0 else "") + _decimal(value)


def _styles(*names: str) -> Markup:
    return Markup("".join(map(asset, names)))


def _script(name: str) -> tuple[Markup, str]:
    """A script to put in a page, and the digest by which the page's policy allows it."""
    return Markup(asset(name)), b64encode(sha256(asset(name).encode()).digest()).decode()


def _script_data(value: object) -> Markup:
    """JSON that cannot end its script element. Unlike `tojson`, it leaves HTML at nearly its own size."""
    return Markup(re.sub(r"<(?=/script|!)", r"\\u003c", json.encode(value).decode(), flags=re.IGNORECASE))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("refconsole.web"),
        autoescape=lambda name: not (name or "").endswith(".md"),
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(
        terms=victory_terms,
        capital=capital,
        counted=counted,
        listed=listed,
        paragraphs=paragraphs,
        decimal=_decimal,
        signed_decimal=_signed_decimal,
        signed=signed,
        script_data=_script_data,
        percent=lambda chance: whole_percentages(percent(chance)),
        whole_percentages=whole_percentages,
    )
    environment.globals.update(
        result_remark=result_remark,
        styles=_styles,
        script=_script,
        total=total,
        keys_of=keys_of,
        prompt_of=prompt_of,
        chances_of=chances_of,
    )
    return environment
