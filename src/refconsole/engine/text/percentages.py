"""Chances as the screen gives them. Line mode and the JSON keep two places."""

import re

_WITH_PLACES = re.compile(r"\b\d+\.\d+(?=%)")


def whole_percentages(text: str) -> str:
    """Near 0 and 100 the places stay, so that a long shot never reads as impossible or certain."""

    def whole(found: re.Match[str]) -> str:
        value = float(found[0])
        return str(int(value + 0.5)) if 1 <= value <= 99 else found[0]

    return _WITH_PLACES.sub(whole, text)
