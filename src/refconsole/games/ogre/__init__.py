"""Ogre, G.E.V. and Ogre Miniatures, with a module for each chapter of the rules."""
