"""The host's part in playing from phones: the server, the links, and the referee's commands."""
