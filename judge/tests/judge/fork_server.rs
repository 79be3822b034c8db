//! Python, the JVM, and a C or C++ program's setup start once and are forked for each case. That must
//! not change any result.

use crate::support::*;
use serde_json::{Value, json};

const THREE_RUNS: &str = "--board 21345678x --board 12345687x --board 13245678x --jobs 1";

fn create_context(abi: &str) -> TestContext {
    let context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", abi);
    context.write("direct.yaml", "python: {fork_server: null}");
    context
}

/// Returns the last case that ran, with the fork server and with direct launches.
fn run_forked_and_direct(context: &TestContext, program: &str) -> [Value; 2] {
    ["", "--languages direct.yaml"].map(|flag| {
        let report = context.run_json(&format!(
            "run {program} {flag} {THREE_RUNS} -- one 'two words'"
        ));
        let mut cases = report["cases"].as_array().unwrap().iter();
        cases
            .rfind(|case| !case["cpu_ms"].is_null())
            .unwrap()
            .clone()
    })
}

#[test]
fn forked_python_matches_direct_launch() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = create_context("6");
    // Only a forked child has a command line that differs from its arguments.
    context.write(
        "p.py",
        "print(b'\\0-c\\0' in open('/proc/self/cmdline', 'rb').read())",
    );
    assert_eq!(
        run_forked_and_direct(&context, "p.py").map(|case| case["evidence"]["printed"].clone()),
        ["True", "False"]
    );

    for code in [
        "print(__name__, __file__[-4:], __doc__, __spec__, __package__, sorted(globals()))",
        "import sys, os; print(sys.argv[1:], sys.path[0] == os.path.dirname(sys.argv[0]), sys.stdin.read())",
        "import __main__, pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
        "print('a'); exit()",
        "import sys; print('a'); sys.exit(259)",
        "import sys; sys.exit('a reason')",
        "def f(): 1 / 0\nprint('a', end=''); f()",
        "raise KeyError('a') from ValueError('b')",
        "import atexit; atexit.register(print, 'last'); print('first')",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(.05), print('late'))).start()",
        "import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start(); print('a')",
        "import signal, threading as t\nsignal.signal(10, lambda *_: print('got'))\n\
         w = t.Thread(target=signal.pthread_kill, args=(t.get_ident(), 10)); w.start(); w.join()",
        "out = open(1, 'w', closefd=False); out.write('unclosed')\ndef f(): pass",
        "import sys, io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('wrapped')",
        "import sys; print('a'); sys.stdout.close()",
        "class A:\n  def __del__(self): print(word)\nword = 'bye'; a = A()",
        "def g():\n  try: yield\n  finally: print('closed')\nx = g(); next(x)",
        "import ctypes; ctypes.CDLL(None).printf(b'from C')",
        "import os; print('a', flush=True); os.abort()",
        "def f(n): return n and f(n - 1)\nprint(f(990))",
        "import os\nif os.fork(): os.wait()\nprint('a')",
        "import os; print(sorted(os.listdir('/proc/self/fd'))[:3], len(os.listdir('/proc/self/fd')), os.listdir())",
        "import builtins, heapq, os; print(hasattr(heapq, 'mark'), 'MARK' in os.environ)\n\
         heapq.mark = os.environ['MARK'] = '1'",
    ] {
        context.write("p.py", code);
        let [forked, direct] = run_forked_and_direct(&context, "p.py").map(|case| {
            json!([
                case["verdict"],
                case["message"],
                case["evidence"]["printed"],
                case["evidence"]["stderr"]
            ])
        });
        assert_eq!(forked, direct, "{code}");
    }

    context.write(
        "own/main.py",
        "import ctypes, heapq\nif __name__ == '__main__': print(heapq.a + ctypes.b, input()[:0])",
    );
    context.write("own/heapq.py", "a = 'unsol'");
    context.write("own/ctypes.py", "b = 'vable'");
    run_forked_and_direct(&context, "own")
        .iter()
        .for_each(|case| assert_verdict(case, "AC"));

    context.write("p.py", "import random; print(random.random())");
    let report = context.run_json(&format!("run p.py {THREE_RUNS}"));
    let printed = |case: usize| &report["cases"][case]["evidence"]["printed"];
    assert_ne!(printed(0), printed(1));

    for code in ["pass", "import collections, re\ntable = [0] * 3_000_000"] {
        context.write("p.py", code);
        let [forked, direct] = run_forked_and_direct(&context, "p.py")
            .map(|case| case["memory_kib"].as_i64().unwrap());
        assert!(
            (forked - direct).abs() < 2048,
            "{code}: {forked} and {direct} KiB"
        );
    }
}

#[test]
fn forked_python_is_sandboxed_and_limited() {
    if !require_tools(&["python3"]) {
        return;
    }
    for abi in ["6", "0"] {
        let context = create_context(abi);
        let secret = context.write("secret", "text");
        let prelude = format!("import os, socket, time\nsecret = {secret:?}\n");
        let attempts = [
            "open(secret)",
            "os.truncate(secret, 0)",
            "socket.socket()",
            "os.kill(os.getppid(), 0)",
            "open(f'/proc/{os.getppid()}/environ')",
            "os.fstat(4)",
            "[os.fork() or os._exit(time.sleep(3) or 0) for _ in range(64)]",
        ];
        let attempts = attempts
            .map(|attempt| format!("try: {attempt}; print({attempt:?})\nexcept OSError: pass\n"));
        context.write(
            "p.py",
            format!("{prelude}{}print('unsolvable')", attempts.concat()),
        );
        context.run_expect_stdout(
            &format!("run p.py {THREE_RUNS} --time-limit 5s --memory-limit 1GB"),
            0,
        );
        for (code, verdict) in [
            ("any(time.process_time() > 5 for _ in iter(int, 1))", "TLE"),
            ("b'x' * (300 << 20)", "MLE"),
            ("print('u' * (9 << 20))", "OLE"),
            ("os.killpg(0, 9)", "RE"),
            ("os.fork() or os._exit(time.sleep(20) or 0)", "AC"),
        ] {
            context.write(
                "p.py",
                format!("{prelude}if input() < '2': pass\nelse: {code}\nprint('unsolvable')"),
            );
            let marker = format!("marker{}", context.path("").display());
            let report = context.run_json(&format!(
                "run p.py {THREE_RUNS} --time-limit 100ms -- {marker}"
            ));
            assert_verdict(&report["cases"][0], verdict);
            assert_verdict(&report["cases"][2], "AC");
            assert_eq!(find_processes(&marker), []);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod native {
    use super::*;

    /// Returns a context whose `p.c` is `slow_setup.c` with the statements `before` and `after`.
    fn create_slow_setup_context(before: &str, after: &str) -> TestContext {
        let context = TestContext::new();
        let source = include_str!("../programs/slow_setup.c");
        context.write(
            "p.c",
            format!("#define BEFORE {before}\n#define AFTER {after}\n{source}"),
        );
        context
    }

    /// Returns the three cases of that program.
    fn run_slow_setup(before: &str, after: &str) -> Vec<Value> {
        let context = create_slow_setup_context(before, after);
        let report = context.run_json(&format!("run p.c {THREE_RUNS}"));
        report["cases"].as_array().unwrap().clone()
    }

    /// Returns the word at `index` in the output of each of `cases`.
    fn get_output_words(cases: &[Value], index: usize) -> Vec<&str> {
        let outputs = cases
            .iter()
            .map(|case| case["evidence"]["printed"].as_str().unwrap());
        outputs
            .map(|output| output.split(' ').nth(index).unwrap_or(""))
            .collect()
    }

    #[test]
    fn snapshot_is_shared_but_its_usage_counts_in_every_run() {
        if !require_tools(&["gcc"]) {
            return;
        }
        let cases = run_slow_setup("printf(\"%d\", 7)", "");
        assert_eq!(get_output_words(&cases, 0), ["70"; 3]);

        let cases = run_slow_setup("", "value = table[1]++");
        assert_eq!(get_output_words(&cases, 0), ["4"; 3]);
        assert_eq!(get_output_words(&cases, 1), ["2", "1", "1"]);
        assert_eq!(get_output_words(&cases, 2), ["1", "2", "3"]);
        // The first run is launched directly, and the others are forked.
        let addresses = get_output_words(&cases, 3);
        assert!(
            addresses[0] != addresses[1] && addresses[1] == addresses[2],
            "{addresses:?}"
        );
        let memory_kib = |index: usize| cases[index]["memory_kib"].as_i64().unwrap();
        assert!((memory_kib(0) - memory_kib(2)).abs() < 1024, "{cases:#?}");
        let [cpu_ms, setup_ms] = ["cpu_ms", "setup_ms"].map(|key| cases[2][key].as_f64().unwrap());
        assert!(cpu_ms > setup_ms && setup_ms > 3.0, "{cases:#?}");
    }

    #[test]
    fn program_that_could_observe_the_fork_is_launched_directly() {
        if !require_tools(&["gcc"]) {
            return;
        }
        for (before, after) in [
            ("time(0)", ""),
            ("__builtin_ia32_rdtsc()", ""),
            ("", "clock()"),
            ("", "value = getpid() == 0"),
            (
                "FILE *file = fopen(\"log\", \"a\")",
                "value = ftell(file), fputs(\"x\", file)",
            ),
            (
                "long *shared = mmap(0, 8, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0)",
                "value = (*shared)++",
            ),
            // Output that precedes the fallback must not appear twice.
            ("", "putchar('0'), fflush(stdout), usleep(1)"),
        ] {
            let cases = run_slow_setup(before, after);
            let (values, addresses) = (get_output_words(&cases, 0), get_output_words(&cases, 3));
            assert_eq!(values, [values[0]; 3], "{before} {after}");
            assert_ne!(addresses[1], addresses[2], "{before} {after}");
        }
        for (after, verdict) in [
            ("abort()", "RE"),
            (
                "for (int i = 0; i < 60 << 20; i += 4096) *(volatile char *)malloc(4096) = 1",
                "MLE",
            ),
        ] {
            let cases = run_slow_setup("", &format!("if (board[2] == '3') {after}"));
            assert_verdict(&cases[2], verdict);
            assert_not_contains(&cases[2]["message"], &["SIGSYS"]);
        }
    }

    #[test]
    fn compare_measures_the_setup_in_every_run() {
        if !require_tools(&["gcc"]) {
            return;
        }
        let context = create_slow_setup_context("", "");
        context.write(
            "s.yaml",
            "cases: [{board: 21345678x}, {board: 12345687x}, {board: 13245678x}]",
        );
        context.write_script("old", "echo unsolvable");
        let report = context.run_json("compare old p.c --cases s.yaml --jobs 1");
        let failures = report["broke"].as_array().unwrap().iter();
        let cases = Vec::from_iter(failures.map(|change| change["new"].clone()));
        let addresses = get_output_words(&cases, 3);
        assert_ne!(addresses[1], addresses[2], "{report:#}");
    }
}

#[cfg(target_arch = "x86_64")]
mod java {
    use super::*;

    /// Runs `ForkProbe.java` in `mode`, `before` or `after` it reads the board, and returns its cases.
    fn run_probe(context: &TestContext, flags: &str, mode: &str, moment: &str) -> Vec<Value> {
        context.write("ForkProbe.java", include_str!("../programs/ForkProbe.java"));
        // A path that is an argument would become readable, so this is a URI.
        let secret = format!("file:{}", context.write("secret", "text").display());
        let report = context.run_json(&format!(
            "run ForkProbe.java {flags} --time-limit 10s -- {mode} {secret} {moment}"
        ));
        report["cases"].as_array().unwrap().clone()
    }

    #[test]
    fn forked_jvm_matches_direct_launch() {
        if !require_tools(&["javac"]) {
            return;
        }
        let context = TestContext::new();
        // The first run is launched directly, on the same board.
        let flags = "--board 21345678x ".repeat(3) + "--jobs 1";
        for (mode, moment, expected_text, is_forked) in [
            ("state", "before", "0 null ", true),
            ("state", "after", "0 null ", true),
            ("threads", "before", "overflow null [", true),
            ("collect", "before", " on 2 1 3", true),
            ("collect", "after", " on 2 1 3", true),
            ("escape", "after", "denied denied on", true),
            ("write", "before", "1 on", false),
            ("up", "after", "true on", false),
            ("crash", "after", "IllegalStateException", false),
        ] {
            let cases = run_probe(&context, &flags, mode, moment);
            let (direct, last) = (&cases[0], &cases[2]);
            assert_eq!(
                last["setup_ms"].is_number(),
                is_forked,
                "{mode}: {cases:#?}"
            );
            assert_contains(&direct["evidence"], &[expected_text]);
            for pointer in [
                "/verdict",
                "/message",
                "/evidence/printed",
                "/evidence/stderr",
            ] {
                assert_eq!(last.pointer(pointer), direct.pointer(pointer), "{mode}");
            }
            let [direct_mib, last_mib] =
                [direct, last].map(|case| case["memory_kib"].as_i64().unwrap() >> 10);
            assert!((direct_mib - last_mib).abs() < 20, "{mode}: {cases:#?}");
        }
    }

    #[test]
    fn snapshot_precedes_a_clock_or_an_input_file() {
        if !require_tools(&["javac"]) {
            return;
        }
        let context = TestContext::new();
        context.write(
            "file.yaml",
            "input_files: {input.txt: '{board}'}\nanswer: '{count}'\nunsolvable: none",
        );
        for (mode, flag) in [("clock", ""), ("file", "--problem file.yaml")] {
            let cases = run_probe(&context, &format!("{THREE_RUNS} {flag}"), mode, "before");
            assert!(cases[2]["setup_ms"].is_number(), "{mode}: {cases:#?}");
            let [second, third] = [1, 2].map(|index| {
                let output = cases[index]["evidence"]["printed"].as_str().unwrap();
                output.split_once(" on ").unwrap().0
            });
            assert_ne!(second, third, "{mode}");
        }
    }
}
