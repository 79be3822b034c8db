"""Builds a Python submission. Usage: prepare.py SOURCE_ROOT ENTRY [--lenient]

It checks the syntax of ENTRY. If `python3 ENTRY` is not sufficient, it writes the launcher
`start.pyc` and its launch plan `plan.bin`. If ENTRY nearly defines the function that the driver
calls, `hint.txt` describes the mismatch. With `--lenient`, the driver calls the only function that
fits, and `format-error.txt` records the substitution.
"""

from __future__ import annotations
import __future__

import ast
import marshal
import os
import py_compile
import sys
import traceback
import warnings
from pathlib import Path

import calls
from imports import ImportAnalysis, is_installed

KIT_DIRECTORY = sys.path.pop(0)


def prune_prelude(prelude: str, tree: ast.Module) -> str:
    """Returns the imports of `prelude` that `tree` uses, since each one slows every case."""
    statements = ast.parse(prelude).body
    if not all(isinstance(node, (ast.Import, ast.ImportFrom)) for node in statements):
        return prelude
    used_names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    lines, defining_lines = [], {}
    for statement in statements:
        line = ast.get_source_segment(prelude, statement) or ""
        if isinstance(statement, ast.Import) and " as " not in line:
            lines += [f"import {alias.name}" for alias in statement.names]
        else:
            lines.append(line)
    for line in lines:
        namespace: dict[str, object] = {}
        exec(line, {}, namespace)
        defining_lines.update(dict.fromkeys(used_names & namespace.keys(), line))
    return "".join(f"{line}\n" for line in lines if line in defining_lines.values())


def plan_driver(directory: Path, tree: ast.Module, is_lenient: bool) -> dict[str, object] | None:
    """Returns the driver's keys of the plan, or `None` if the program reads the input itself."""
    if not (directory / "driver.py").exists():
        return None
    driver_source = (directory / "driver.py").read_bytes()
    driver = ast.parse(driver_source, "<driver>")
    prelude = prune_prelude((directory / "prelude").read_text("utf-8"), tree)
    found = expected = (directory / "calls").read_text("utf-8").replace(".", " ").split()
    if expected and not calls.is_defined(tree, expected):
        substitute = calls.find_substitute(tree, expected, driver) if is_lenient else None
        if not substitute:
            if note := calls.describe_mismatch(tree, expected):
                Path("hint.txt").write_text(note, "utf-8")
            return None
        found = substitute
        note = calls.format_note("build-lenient-name", found, expected)
        Path("format-error.txt").write_text(note, "utf-8")
    # Never executed: the fork server preloads the imports of the files beside its script.
    Path("to-preload.py").write_bytes(prelude.encode() + b"\n" + driver_source)
    return {
        "driver": compile(driver, "<driver>", "exec", dont_inherit=True),
        "prelude": compile(prelude, "<prelude>", "exec", dont_inherit=True),
        "found": found,
        "expected": expected,
    }


def main(root: str, path: str, *options: str) -> None:
    warnings.simplefilter("ignore")
    # A traceback resolves a bare file name through `sys.path`, wherever the run's copy is.
    name = os.path.basename(path)
    try:
        tree = ast.parse(Path(path).read_bytes(), path)
        code = compile(tree, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))

    imports = ImportAnalysis(root, path)
    plan: dict[str, object] = {
        "entry_depth": len(imports.directories) - 1,
        "search_levels": sorted(imports.search_levels),
        "package_aliases": imports.package_aliases,
        "package_depth": imports.package_depth,
    }
    if driver_plan := plan_driver(Path(root, ".judge"), tree, "--lenient" in options):
        future_flags = code.co_flags & __future__.annotations.compiler_flag
        statements = [
            compile(ast.Module([node], []), name, "exec", future_flags, dont_inherit=True)
            for node in tree.body
        ]
        stem = Path(path).stem
        module = stem if stem.isidentifier() and not is_installed(stem) else "__solution__"
        plan.update(driver_plan, statements=statements, module=module)
    elif imports.search_levels or imports.package_aliases or imports.package_depth:
        plan.update(driver=None, statements=[code], module="__main__")
    else:
        return
    Path("plan.bin").write_bytes(marshal.dumps(plan))
    py_compile.compile(os.path.join(KIT_DIRECTORY, "start.py"), "start.pyc", doraise=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
