"""The referee's console: the command line, the forms, and what they show."""
