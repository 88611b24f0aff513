"""A terminal console for referees of tabletop battles."""
