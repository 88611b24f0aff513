"""Optional rules, which reach the base game through `hooks.Variant`."""
