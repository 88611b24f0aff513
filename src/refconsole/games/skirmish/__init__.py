"""The d20 skirmish, with the criticals and fumbles of Diogo Nogueira's Solar Blades & Cosmic Spells."""
