"""Files: sessions, scenarios, force lists and the lock."""
