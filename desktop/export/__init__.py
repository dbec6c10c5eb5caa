"""Boards, cards and battle reports as files, and the paper and HTML that all exports share."""
