"""What the game shows: roster, record sheets, reminders, tables and JSON."""
