### Messages about discovering, selecting and building a program, and hints on its failures.

## Discovery

build-no-files = it contains no files
build-only-other-files = it holds no program, only { $files }
build-not-a-program = it is not an executable, a script with a #! line, or a source ({ $extensions })
build-not-a-file = it is neither a file nor a directory
build-too-many-files = it has more than { $files } files
build-sources-too-large = with { $file }, the sources exceed the limit of { $mib } MiB in { $files } files
build-unknown-entry = the entry { $entry } is none of its programs: { $programs }
build-foreign-program = { $file } is a { $system } program, which cannot run here. Submit its source
build-script-crlf = the first line of { $script } ends in CRLF, a Windows line ending, so it names no interpreter. Save the file with LF line endings
build-script-no-interpreter = the #! line of { $script } names no interpreter
build-needs-library = the program needs the course's { $library }. Name it with --include

## Selection

build-conflicting-sources = these files define the same symbols, and the program builds with either: { $files }
build-ambiguous-candidates = several programs are equally likely: { $programs }
build-candidate-tested = { $entry } (solved { $solved } of { $total } test boards)
build-candidate-untested = { $entry } (not tested)
build-candidate-broken = { $entry } (does not compile)
build-candidate-format = { $entry } (has format errors only)
build-selected-only = the only program
build-selected-by-instructor = the instructor's choice
build-selected-by-smoke-test = the only program that solved a board in the smoke test
build-selected-only-reader = the only program that reads a board

## Build failures

build-does-not-compile = the { $language } source does not compile
build-compiler-stopped = the { $language } compiler was stopped: { $cause }
build-output-too-large = The compiler wrote more than its scratch directory can hold. A large initialized array causes this.
build-may-not-read = A build may read only the submission's own sources and the toolchain.
build-typographic = The source has typographic or full-width punctuation, such as “ ” or ；, which word processors and Chinese input methods insert. Replace it with plain " ' ; and ( ).
build-windows-only = This needs Windows or Visual Studio. The judge builds standard code, for Linux.
build-no-main = There is no function called main.
build-own-header = One of the program's own headers is missing. Submit the directory that contains all of its files.
build-defined-twice = Two files define the same symbol. If one is an older version, remove it.
build-gets = gets was removed from the language in C++14. Use fgets or std::getline.
build-missing-header = A header is missing: add { $found }.
build-ambiguous-name = The name { $found } has several meanings here. With `using namespace std`, a global can clash with a name in the standard library: rename it.
build-const-operator = A container compares constant elements, so the operator must be const: bool operator<(const T &other) const.
build-standard-library = Only the standard library is available.

## Run failures

build-instance-main = A main that is not static, or stands outside a class, needs Java 25. Write `public static void main(String[] args)` inside a class.
build-no-java-main = There is no `public static void main(String[] args)`.
build-newer-java = The jar was built for a newer Java than the judge has. Submit the sources.
build-past-input = The program read past the end of its input.
build-blank-is-x = The blank is written x, which is not a number.
build-input-mismatch = Scanner was asked for a number, but the next word of the input is not one.
build-freopen = The program printed nothing, and its build contains a call to freopen. The judge uses standard input and standard output. Remove the call, or put it inside #ifndef ONLINE_JUDGE.
build-no-return = In this case, the function at { $found } reaches its end without a return statement. An optimized build then crashes or loops: return a value, or declare the function void.
build-returned-none = The program printed None. A function gives None if it ends without a `return`, for example when its search finds nothing.
build-worker-exception = A thread other than the main one ended with an error, so its work was not completed. The exit code does not show this.
build-executor = The program went idle without exiting. It creates an executor and never calls shutdown(), and an executor's threads keep the JVM running.
build-exit-in-call = The function that the judge calls exited the program. It must return its answer.
build-python-2 = This is Python 2. The judge runs Python 3, with print(...), input(), range() and queue.
build-recursion = The search recursed deeper than Python allows. A depth-first search can go over 100,000 moves deep: bound its depth, or use a loop with a queue, as A* and breadth-first search do.
build-no-module = It imports a module that is neither installed nor submitted. For a program in several files, submit their directory.
build-no-import = An import is missing. The judge imports nothing on the program's behalf.
build-node-input = The program runs under Node.js. Read the board with require('fs').readFileSync(0, 'utf8').

## The function that a driver calls

build-other-problem = It defines { $calls }, which is called only under --problem { $problem }.
build-nothing-to-call = There is no { $calls }, which the judge calls by exactly that name.
build-class-misnamed = The class is named { $found }, but it must be named { $expected }.
build-outside-class = { $found } stands outside a class, but it must be a method of class { $expected }.
build-function-misnamed = The function is named { $found }, but it must be named { $expected }, letter for letter.
build-method-missing = Class { $found } lacks the method that the judge calls, { $expected }.
build-educoder-no-input = salvePuzzle gets the board as an argument.
build-educoder-strings = salvePuzzle gets two strings, which cannot be changed in place. Start with list(init).
build-educoder-gave-up = salvePuzzle must return the path as a string of u, d, l and r. This value usually means that the search gave up. Every board here is solvable, but most only by moves that first make the heuristic worse, so a search that refuses such moves cannot solve them.
build-educoder-true = salvePuzzle must return the path itself as a string of u, d, l and r, not True. For a board that is already solved, return ''.
build-educoder-none = salvePuzzle ended without returning a path: a `return` is missing, or the search found nothing. What it prints is not judged.
build-educoder-other = salvePuzzle must return the path as a string of u, d, l and r, not a count or other data.

## Format errors that a lenient build tolerates

build-lenient-freopen = freopen outside #ifndef ONLINE_JUDGE
build-lenient-pause = a call such as system("pause")
build-lenient-void-main = void main
build-lenient-windows-header = the Windows header { $found }
build-lenient-include = the wrong case, slash or copy number in the name of { $found }
build-lenient-function = { $found }, which is not standard
build-lenient-header = { $found } without its header
build-lenient-cpp-in-c = C++ in a .c file
build-lenient-name = { $found } in place of { $expected }
build-lenient-path = the wrong slash or case in the path { $found }

## Setup issues

build-setup = The judge's setup may be the cause: { $issue }
build-setup-version = The program appears to need { $required }, but the judge has { $installed }.
build-newer-release = a newer release of its language
build-setup-language = { $file } is written in { $language }, which the judge cannot build.
build-setup-build-file = The judge does not run the build file { $file }.
build-setup-denied = The sandbox denied an access. { $access }
build-setup-source-encoding = { $file } is not valid UTF-8, and the judge may have decoded it incorrectly.
build-setup-data-encoding = The program could not decode a file. The default encoding on the judge is UTF-8.
