"""Leaves the further cases of a long test to CI."""

import os

import pytest
from hypothesis import settings


def first_of(cases):
    """Parameters for a test, of which `make test` runs only the first."""
    first, *others = cases
    return [first, *(pytest.param(each, marks=pytest.mark.sweep) for each in others)]


def first_row_of(rows):
    """The same for a test with several parameters."""
    first, *others = rows
    return [first, *(pytest.param(*each, marks=pytest.mark.sweep) for each in others)]


def examples(here, in_ci):
    """How many examples a property test tries."""
    return settings(max_examples=in_ci if os.environ.get("CI") else here)
