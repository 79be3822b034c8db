"""Launches a Python submission that `python3 ENTRY` cannot: a package, or one with a driver.

It executes the launch plan that `prepare.py` wrote to `plan.bin`. This script runs for every case,
so it imports only modules that the interpreter has already loaded.
"""

import builtins
import io
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

# The module name under which a driver imports the entry point.
SOLUTION = "solution"
DRIVER_FILE = "<driver>"


class DemoDetected(BaseException):
    """Aborts a top-level statement that reads input or calls the function under test."""


class EmptyInput:
    """The student's standard input under a driver: an empty raw stream.

    It does not derive from an `io` class, whose finalizer would force a full interpreter shutdown.
    """

    closed = False

    def __init__(self, loader: "SolutionLoader") -> None:
        self.loader = loader

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return False

    def fileno(self) -> int:
        return 0

    def flush(self) -> None:
        pass

    def readall(self) -> bytes:
        if self.loader.is_loading:
            raise DemoDetected
        return b""

    def readinto(self, _buffer: object) -> int:
        return len(self.readall())

    writable = isatty = seekable
    close = flush


def register_package(name: str, directory: str) -> None:
    package = sys.modules[name] = type(sys)(name)
    package.__path__ = [directory]


def configure_imports(plan: "dict[str, Any]", path: str) -> "str | None":
    """Sets up `sys.path` for the entry point at `path`, and returns its package if it needs one."""
    directories = [os.path.dirname(path)]
    for _ in range(plan["entry_depth"]):
        directories.append(os.path.dirname(directories[-1]))
    sys.path[0] = directories[0]
    sys.path.extend(directories[level] for level in plan["search_levels"])
    for name, level in plan["package_aliases"].items():
        register_package(name, directories[level])
    depth = plan["package_depth"]
    if not depth:
        return None
    root, *subpackages = map(os.path.basename, reversed(directories[:depth]))
    if not root.isidentifier() or root in sys.modules:
        root = "submission"
    register_package(root, directories[depth - 1])
    return ".".join([root, *subpackages])


def resolve_attribute(module: "ModuleType", names: "list[str]") -> "tuple[Any, Any]":
    """Returns the owner of the last of the dotted `names`, and its value or `None`."""
    owner: Any = module
    for name in names[:-1]:
        owner = getattr(owner, name, None)
    return owner, getattr(owner, names[-1], None)


def alias_function(module: "ModuleType", found: "list[str]", expected: "list[str]") -> "ModuleType":
    """Returns a module that exports the function named `found` under the name `expected`."""
    if found == expected:
        return module

    def call_function(*arguments: object) -> object:
        owner, function = resolve_attribute(module, found)
        return (getattr(owner(), found[-1]) if len(found) > 1 else function)(*arguments)

    value: object = call_function
    if len(expected) > 1:
        value = type(expected[0], (), {expected[1]: staticmethod(call_function)})
    alias = type(sys)(SOLUTION)
    vars(alias).update(vars(module), **{expected[0]: value})
    return alias


class SolutionLoader:
    """Executes the entry point, as `__main__` or when the driver first imports it.

    It is also an import finder and loader, so that a driver can use `importlib` and `runpy`.
    """

    def __init__(self, plan: "dict[str, Any]", path: str) -> None:
        self.plan = plan
        self.path = path
        self.package = configure_imports(plan, path)
        self.solution: ModuleType | None = None
        self.is_loading = False
        # Errors of top-level statements after the function's definition.
        self.deferred_errors: list[Exception] = []

    def register_module(self) -> "ModuleType":
        name = self.plan["module"]
        module = sys.modules[name] = type(sys)(name)
        module.__file__, module.__package__ = self.path, self.package
        if self.package:
            __import__(self.package)
        return module

    def load_solution(self) -> "ModuleType":
        if self.solution is None:
            module = self.register_module()
            exec(self.plan["prelude"], vars(module))
            self.is_loading = True
            try:
                self.execute_statements(module)
            finally:
                self.is_loading = False
            self.solution = alias_function(module, self.plan["found"], self.plan["expected"])
        return self.solution

    def execute_statements(self, module: "ModuleType") -> None:
        """Executes one top-level statement at a time, so that a demo cannot abort the rest."""
        names = self.plan["found"]
        owner = guard = original = None
        is_defined = has_demo = False
        for statement in self.plan["statements"]:
            try:
                exec(statement, vars(module))
            except (DemoDetected, SystemExit):
                has_demo = True
            except Exception as error:
                # Before the function or a demo has appeared, an error is fatal as usual.
                if not has_demo and not is_defined:
                    raise
                if not has_demo:
                    self.deferred_errors.append(error)
            parent, value = resolve_attribute(module, names) if names else (None, None)
            is_defined = is_defined or callable(value)
            # A wrapped class could not be subclassed or passed to `isinstance`.
            if callable(value) and value is not guard and not isinstance(value, type):
                owner, guard = parent, self.guard_function(value)
                original = getattr(owner, "__dict__", {}).get(names[-1], value)
                setattr(owner, names[-1], guard)
        if guard is not None:
            setattr(owner, names[-1], original)
        elif names and not is_defined:
            raise NameError(f"{'.'.join(names)} could not be defined")

    def guard_function(self, function: "Callable[..., object]") -> "Callable[..., object]":
        def call_unless_loading(*arguments: object, **keywords: object) -> object:
            if self.is_loading:
                raise DemoDetected
            return function(*arguments, **keywords)

        return call_unless_loading

    def find_spec(self, name: str, *_context: object) -> "Any":
        module_spec: Any = type(sys.__spec__)
        return module_spec(name, self, origin=self.path) if name == SOLUTION else None

    def create_module(self, _spec: object) -> "ModuleType":
        return self.load_solution()

    def exec_module(self, _module: object) -> None:
        pass

    def get_code(self, _name: str) -> "CodeType":
        with open(self.path, "rb") as file:
            return compile(file.read(), self.path, "exec", dont_inherit=True)


class DriverSys:
    """The driver's `sys`, which alone has the run's standard input and output.

    Every assignment also reaches the real `sys`, and so the student's code.
    """

    def __init__(self, stdin: "Any", stdout: "Any") -> None:
        vars(self).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        vars(self)["__all__"] = [name for name in vars(sys) if name[0] != "_"]

    def __getattr__(self, name: str) -> "Any":
        return getattr(sys, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            vars(self)[name] = value
        # Restoring a saved `sys.stdout` must not give the student the judged stream.
        setattr(sys, name, sys.__stdout__ if value is self.__stdout__ else value)


def create_driver_builtins(loader: SolutionLoader, driver_sys: DriverSys) -> "dict[str, Any]":
    def import_module(name: str, *arguments: "Any", **keywords: "Any") -> object:
        if name in (SOLUTION, loader.plan["module"]):
            return loader.load_solution()
        return driver_sys if name == "sys" else __import__(name, *arguments, **keywords)

    def read_line(_prompt: object = "") -> str:
        if line := driver_sys.stdin.readline():
            return str(line).rstrip("\n")
        raise EOFError

    def print_answer(*values: object, **options: "Any") -> None:
        print(*values, **{"file": driver_sys.stdout, **options})

    return dict(vars(builtins), __import__=import_module, input=read_line, print=print_answer)


def run_driver(loader: SolutionLoader) -> None:
    driver_stdin = io.TextIOWrapper(io.BytesIO(sys.stdin.buffer.read()), encoding="utf-8")
    with open(os.dup(1), "w", encoding="utf-8", errors="replace", buffering=1) as driver_stdout:
        os.dup2(2, 1)
        raw: Any = EmptyInput(loader)
        student_stdin = io.TextIOWrapper(io.BufferedReader(raw), encoding="utf-8")
        # The second reference keeps it open if the student wraps its buffer in a new stream.
        vars(sys).update(stdin=student_stdin, __stdin__=student_stdin)
        finder: Any = loader
        sys.meta_path.append(finder)
        driver_builtins = create_driver_builtins(loader, DriverSys(driver_stdin, driver_stdout))
        exec(loader.plan["driver"], {"__name__": "__main__", "__builtins__": driver_builtins})


def extract_frames(error: BaseException) -> "Any":
    """Returns the student's stack frames, or the driver's if the error arose there."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if frame.filename != main.__code__.co_filename]
    return [frame for frame in frames if frame.filename != DRIVER_FILE] or frames


def print_error(error: BaseException) -> None:
    import traceback

    lines = traceback.format_list(extract_frames(error))
    lines += traceback.format_exception_only(type(error), error)
    os.write(2, "".join(lines).encode(errors="replace"))


def main() -> None:
    with open(os.path.join(os.path.dirname(sys.argv.pop(0)), "plan.bin"), "rb") as file:
        plan = marshal.loads(file.read())
    loader = SolutionLoader(plan, os.path.abspath(sys.argv[0]))
    try:
        if plan["driver"]:
            run_driver(loader)
        else:
            exec(plan["statements"][0], vars(loader.register_module()))
    except SystemExit as error:
        # The traceback shows where the student's function exited instead of returning.
        if plan["driver"] and extract_frames(error)[0].filename != DRIVER_FILE:
            print_error(error)
        raise
    except Exception as error:
        if not sys.stdout.closed:
            sys.stdout.flush()
        if loader.deferred_errors and repr(loader.deferred_errors[0]) != repr(error):
            print_error(loader.deferred_errors[0])
        print_error(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
