"""Playing from phones.

A seat is a player who has a link. A declaration is an action sent from a seat, which becomes a step once it
has all its answers and is approved.
"""
