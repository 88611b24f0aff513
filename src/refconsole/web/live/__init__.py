"""The players' live pages: one read-only page that follows a session file."""
