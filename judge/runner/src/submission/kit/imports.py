"""Follows the imports of a Python submission without executing it.

Usage: imports.py SOURCE_ROOT ENTRY. Prints each module that ENTRY imports, directly or
indirectly, and that is neither installed nor submitted.
"""

from __future__ import annotations

import ast
import importlib.util
import os
import sys
from collections.abc import Iterator


def contains_module(directory: str, name: str) -> bool:
    path = os.path.join(directory, name)
    return os.path.isdir(path) or os.path.isfile(path + ".py")


def is_installed(name: str) -> bool:
    return name in sys.modules or importlib.util.find_spec(name) is not None


def list_imports(path: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number of leading dots and the components of each name that `path` imports."""
    try:
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = node.module.split(".") if node.module else []
            yield from ((node.level, [*parts, alias.name]) for alias in node.names)


class ImportAnalysis:
    """What the imports of `entry` need beyond `python3 ENTRY`.

    A level is an index into `directories`: 0 is the entry point's directory, 1 is its parent.
    """

    def __init__(self, root: str, entry: str) -> None:
        self.directories = [os.path.dirname(entry)]
        while len(self.directories[-1]) > len(root):
            self.directories.append(os.path.dirname(self.directories[-1]))
        # The levels to add to `sys.path`.
        self.search_levels: set[int] = set()
        # The level of each package whose directory name was lost on submission.
        self.package_aliases: dict[str, int] = {}
        # The number of nested packages that the entry point's relative imports require.
        self.package_depth = 0
        self.missing_modules: set[str] = set()

        visited, pending = {entry}, [entry]
        while pending:
            path = pending.pop()
            for dot_count, parts in list_imports(path):
                if dot_count:
                    directory = self.resolve_relative(path, dot_count)
                else:
                    directory, parts = self.resolve_absolute(parts)
                for part in parts if directory else []:
                    directory = os.path.join(directory, part)
                    files = {directory + ".py", os.path.join(directory, "__init__.py")} - visited
                    visited |= files
                    pending.extend(filter(os.path.isfile, files))

    def resolve_relative(self, path: str, dot_count: int) -> str:
        """Returns the directory in which a relative import in the file `path` starts."""
        parent = os.path.dirname(path)
        directory = os.path.normpath(os.path.join(parent, *[".."] * (dot_count - 1)))
        if directory in self.directories and parent in self.directories:
            self.package_depth = max(self.package_depth, self.directories.index(directory) + 1)
        return directory

    def resolve_absolute(self, parts: list[str]) -> tuple[str, list[str]]:
        """Returns the submitted directory in which an import starts, and its components there."""
        name, *rest = parts
        if contains_module(self.directories[0], name):
            return self.directories[0], parts
        if is_installed(name):
            return "", []
        for level, directory in enumerate(self.directories):
            if contains_module(directory, name):
                self.search_levels.add(level)
                return directory, parts
        for level, directory in enumerate(self.directories):
            if rest and contains_module(directory, rest[0]):
                self.package_aliases[name] = level
                return directory, rest
        self.missing_modules.add(name)
        return "", []


if __name__ == "__main__":
    # The judge's own scripts must not count as installed modules.
    del sys.path[0]
    print(*sorted(ImportAnalysis(sys.argv[1], sys.argv[2]).missing_modules), sep="\n")
