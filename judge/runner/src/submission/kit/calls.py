"""Finds the function that a driver calls in a student's file, under its own name or another.

A qualified name is a list: the class, if there is one, and then the function.
"""

from __future__ import annotations

import ast
import difflib
from typing import NamedTuple

MIN_NAME_SIMILARITY = 0.6


class Function(NamedTuple):
    names: list[str]
    node: ast.FunctionDef

    def accepts_argument_count(self, count: int) -> bool:
        parameters = self.node.args
        decorators = [getattr(node, "id", "") for node in self.node.decorator_list]
        count += len(self.names) > 1 and "staticmethod" not in decorators
        max_count = len(parameters.posonlyargs + parameters.args)
        return max_count - len(parameters.defaults) <= count <= max_count


def list_functions(tree: ast.Module) -> list[Function]:
    functions = []
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            functions.append(Function([node.name], node))
        elif isinstance(node, ast.ClassDef):
            methods = [child for child in node.body if isinstance(child, ast.FunctionDef)]
            functions += [Function([node.name, method.name], method) for method in methods]
    return functions


def list_calls(tree: ast.AST) -> dict[str, int]:
    """Maps the name of each function that `tree` calls to the number of arguments."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {
        getattr(call.func, "attr", getattr(call.func, "id", "")): len(call.args) for call in calls
    }


def contains_definition(tree: ast.AST, name: str) -> bool:
    kinds = (ast.FunctionDef, ast.ClassDef)
    return any(isinstance(node, kinds) and node.name == name for node in ast.walk(tree))


def is_defined(tree: ast.Module, expected: list[str]) -> bool:
    """Returns whether `tree` defines the function, class or method named `expected`."""
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    matching = [node for node in classes if node.name == expected[0]]
    if len(expected) == 1:
        others = (node for node in tree.body if node not in classes)
        return bool(matching) or any(contains_definition(node, expected[0]) for node in others)
    # A class with a base class may inherit the method.
    return any(contains_definition(tree if node.bases else node, expected[-1]) for node in matching)


def is_similar(name: str, expected: str) -> bool:
    matcher = difflib.SequenceMatcher(None, name.lower(), expected.lower())
    return matcher.ratio() > MIN_NAME_SIMILARITY


def format_note(message_id: str, found: list[str], expected: list[str]) -> str:
    """Returns `message_id` and its arguments in the format that the judge reads from a build."""
    return f"{message_id}\nfound={'.'.join(found)}\nexpected={'.'.join(expected)}"


def describe_mismatch(tree: ast.Module, expected: list[str]) -> str | None:
    """Returns a note on a definition in `tree` that nearly matches `expected`."""
    for names, _ in list_functions(tree):
        if names[-1] == expected[-1] and len(names) == len(expected):
            return format_note("build-class-misnamed", names[:1], expected[:1])
        if names == expected[-1:]:
            return format_note("build-outside-class", names, expected[:1])
    for names, _ in list_functions(tree):
        if is_similar(names[-1], expected[-1]):
            return format_note("build-function-misnamed", names, expected)
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name.lower() == expected[0].lower():
            return format_note("build-method-missing", [node.name], expected)
    return None


def has_caller(function: Function, functions: list[Function]) -> bool:
    """Returns whether one of `functions`, other than `function` and `main`, calls `function`."""
    callers = (other for other in functions if other is not function and other.names[-1] != "main")
    return any(function.names[-1] in list_calls(caller.node) for caller in callers)


def find_substitute(tree: ast.Module, expected: list[str], driver: ast.Module) -> list[str] | None:
    """Returns the only function that `expected` could mean, by name or by having no caller."""
    count = list_calls(driver).get(expected[-1])
    functions = list_functions(tree)
    eligible = [
        function
        for function in functions
        if not function.names[-1].startswith("_")
        and (count is None or function.accepts_argument_count(count))
    ]
    for matches in (
        [function for function in eligible if function.names[-1] == expected[-1]],
        [function for function in eligible if is_similar(function.names[-1], expected[-1])],
        [function for function in eligible if not has_caller(function, functions)],
    ):
        if matches:
            return matches[0].names if len(matches) == 1 else None
    return None
