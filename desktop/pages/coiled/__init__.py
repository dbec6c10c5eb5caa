"""Coiled.Spæce in the window: the console, the controls and the log book."""
