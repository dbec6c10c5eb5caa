"""Coiled.Spæce: the solo journalling game, from the first vessel to the reward."""
