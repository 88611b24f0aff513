"""A game in play: submitting, answering, undoing and correcting."""
