"""Running a session: carrying out lines from the referee and from phones, and saving each change."""
