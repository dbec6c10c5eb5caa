"""Checks made before Qt starts, because Qt aborts where we would rather explain."""


def require_qt(*, window: bool) -> None:
    """Raises UsageError with what to do or install."""
