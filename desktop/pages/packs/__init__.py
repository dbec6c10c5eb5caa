"""Editing content packs in forms, which are made from the types of the packs."""
