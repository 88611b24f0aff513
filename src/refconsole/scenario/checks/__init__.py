"""These checks look at what a scenario means, once all its fields have been read."""
