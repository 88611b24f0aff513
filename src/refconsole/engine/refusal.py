"""The one way that anything says no to its user."""


class Refusal(Exception):
    """Input that cannot be acted on. The message says what is wrong and what would work."""


class AgainstRules(Refusal):
    """Possible, but against the rules: `force` lets it through."""


class Incomplete(Refusal):
    """A command that is right so far, but lacks a part."""
