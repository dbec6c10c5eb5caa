"""Which release this is."""


def release() -> str:
    # Importing this takes a sixth as long as opening a bare window, and few runs need it.
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("aetherium")
    except PackageNotFoundError:
        return "(not installed)"
