"""The games. Each imports only the engine."""
