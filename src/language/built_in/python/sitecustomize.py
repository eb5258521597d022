"""Keeps Python from a user's `__pycache__`, which it trusts if a module has kept its size and its second."""

import importlib
import os
from importlib.machinery import SourceFileLoader

STANDARD = os.path.dirname(os.path.dirname(importlib.__file__)) + os.sep
read = SourceFileLoader.get_data


def get_data(self: SourceFileLoader, path: str) -> bytes:
    is_installed = path.startswith(STANDARD) or f"-packages{os.sep}" in path
    if path.endswith(".pyc") and not is_installed:
        raise FileNotFoundError(path)
    return read(self, path)


SourceFileLoader.get_data = get_data  # type: ignore[method-assign]
