"""The screen rounds chances to whole percentages. Line mode and the JSON keep two decimal places."""

import re

_WITH_PLACES = re.compile(r"\b\d+\.\d+(?=%)")


def whole_percentages(text: str) -> str:
    """Round a text's percentages, except near 0 and 100, where they would read as impossible or certain."""

    def whole(found: re.Match[str]) -> str:
        value = float(found[0])
        return str(int(value + 0.5)) if 1 <= value <= 99 else found[0]

    return _WITH_PLACES.sub(whole, text)
