"""The new-game screen: the form, the Collective picker and the choice of Server."""
