//! Projects build and run as on their author's machine, in a private copy of the submitted tree.

use crate::class_support::read_gradebook;
use crate::support::*;
use serde_json::json;

const RUN_WORK: &str = "run work --board 1234567x8";

#[test]
fn python_reads_and_writes_its_own_tree() {
    let table_writer = "import pathlib\ntable = pathlib.Path(__file__).with_name('table')\n\
        assert not table.exists()\ntable.write_text('r')\nprint(table.read_text())";
    assert_accepted(
        "python3",
        &[
            &[
                ("src/main.py", "print(open('../data/t.txt').read())"),
                ("data/t.txt", "r"),
            ],
            &[
                (
                    "src/a.py",
                    "import pathlib\nprint(*(p.read_text() for p in pathlib.Path(__file__).parents[1].glob('*/*.bin')))",
                ),
                ("tables/x.bin", "r"),
            ],
            &[
                (
                    "a.py",
                    "print(open('donn\u{e9}es.txt').read() or open('donne\u{301}es.txt').read())",
                ),
                ("donne\u{301}es.txt", "r"),
            ],
            &[
                ("a.py", "from donn\u{e9}es import W\nprint(W)"),
                ("donne\u{301}es.py", "W = 'r'"),
            ],
        ],
    );
    if require_tools(&["python3"]) {
        // No case may see an earlier one's file, even under the fork server.
        let context = create_submission(&[("src/a.py", table_writer)]);
        let more_cases = format!(" --board {ONE_MOVE_BOARD}").repeat(4);
        context.run_expect_stdout(&format!("{RUN_WORK}{more_cases} --jobs 1"), 0);
        assert!(!context.path("work/src/table").exists());
    }
    let node_source = "const fs = require('fs'); fs.writeFileSync(__dirname + '/t', 'r'); console.log(fs.readFileSync('t', 'utf8'))";
    assert_accepted("node", &[&[("src/a.js", node_source)]]);
}

#[test]
fn headers_packages_and_resources_keep_their_paths() {
    let c_main = "#include <stdio.h>\n#include \"puzzle/goal.h\"\n#include \"donn\u{e9}es.h\"\nint main() { puts(WORD); }";
    assert_accepted(
        "gcc",
        &[&[
            ("v2/src/main.c", c_main),
            ("v2/include/puzzle/goal.h", "#define WORD \"r\""),
            ("v2/include/donne\u{301}es.h", ""),
            ("v1/include/puzzle/goal.h", "#define WORD \"u\""),
        ]],
    );
    assert_accepted(
        "go",
        &[&[
            (
                "cmd/main.go",
                "package main\nimport \"example.com/lab/puzzle\"\nfunc main() { puzzle.Print() }",
            ),
            (
                "puzzle/print.go",
                "package puzzle\nimport \"os\"\nfunc Print() { os.Stdout.WriteString(\"r\") }",
            ),
            ("go.mod", "module example.com/lab\n\ngo 1.16\n"),
        ]],
    );
    let java_main = "package lab; public class App { public static void main(String[] a) throws Exception {\n\
        App.class.getResourceAsStream(\"/t.txt\").transferTo(System.out); System.out.flush(); } }";
    assert_accepted(
        "javac",
        &[&[
            ("src/main/java/lab/App.java", java_main),
            ("src/main/resources/t.txt", "r"),
            ("pom.xml", ""),
        ]],
    );
}

#[test]
fn newest_standard_is_used_unless_flags_are_set() {
    if !require_tools(&["g++"]) {
        return;
    }
    let context = create_submission(&[
        (
            "src/my main.cpp",
            "#include <cstdio>\n#include \"lab/word.h\"\nint main() { std::puts(get_word(1)); }",
        ),
        (
            "include/lab/word.h",
            "template <class T> requires true const char *get_word(T) { return \"r\"; }",
        ),
    ]);
    let report = context.run_json(RUN_WORK);
    assert_verdict(&report, "AC");
    let [build, run] =
        ["build_command", "run_command"].map(|key| report["language"][key].as_str().unwrap());
    let script = format!("cd work/src; {build}; {run}");
    context
        .shell_command(&script)
        .assert()
        .success()
        .stdout("r\n");

    context.write("fixed.yaml", "cpp: {flags: [-std=gnu++17]}");
    let report = context.run_json(&format!("{RUN_WORK} --languages fixed.yaml"));
    assert_verdict(&report, "CE");
    assert_eq!(
        report["error"]["toolchain"]["flags"],
        json!(["-std=gnu++17"])
    );
}

fn create_notebook(cells: &[&str], output: &str) -> String {
    let cells = cells
        .iter()
        .map(|cell| json!({"cell_type": "code", "source": cell}));
    json!({"cells": Vec::from_iter(cells), "metadata": output}).to_string()
}

#[test]
fn notebooks_and_their_exports_are_accepted() {
    let cells = [
        "pip install numpy\n! echo a \\\n  b\nfiles = !ls",
        "%%capture\nprint('noise')",
        "%%writefile words.py\nW = open('w.txt').read()",
        "%%writefile w.txt\nr",
        "from __future__ import annotations\nfrom IPython.display import display\nfrom words import W",
        "def show(node: Later): display(node)\nshow(1)\nprint(W)",
    ];
    let notebook = create_notebook(&cells, &"A".repeat(17 << 20));
    let export = "#!/usr/bin/env python\n# In[1]:\nget_ipython().system('pip install a')\n\
        get_ipython().run_cell_magic('time', '', \"word = 'r'\\n\")\ndisplay(word)\nprint(word)";
    assert_accepted(
        "python3",
        &[&[("lab.ipynb", &notebook)], &[("lab.py", export)]],
    );
    if require_tools(&["python3"]) {
        let notebook = create_notebook(
            &["%%writefile solver.py\nprint('r')", "!python solver.py"],
            "",
        );
        let report = create_submission(&[("lab.ipynb", &notebook)]).run_json(RUN_WORK);
        assert_verdict(&report, "AC");
        assert_eq!(report["language"]["entry"], "solver.py");
    }
}

#[test]
fn windows_data_path_is_a_format_error() {
    if require_tools(&["python3"]) {
        let open_tables = r"open('data\\pdb.txt'); open('..\\Data\\PDB.txt')";
        let source = &format!("{open_tables}\n{}", read_sample_submission("AC/astar.py"));
        let context = create_submission(&[("src/a.py", source), ("data/pdb.txt", "r")]);
        let report = context.run_json(RUN_WORK);
        assert_verdict(&report, "RE");
        assert_eq!(report["lenient_score"], 1.0, "{report:#}");
        assert_contains(&report["slips"], &[r"data\\pdb.txt", r"Data\\PDB.txt"]);
    }
}

#[test]
fn link_to_a_system_file_does_not_stop_a_class() {
    let context = TestContext::with_suite();
    context.write("class/ada-101/run.sh", CORRECT_SCRIPT);
    context.write("class/ada-101/.venv/bin/activate", "");
    std::os::unix::fs::symlink("/bin/sh", context.path("class/ada-101/.venv/bin/python3")).unwrap();
    context.run_expect_stdout("grade class --out out --cases suite", 0);
    assert_eq!(read_gradebook(&context, "out", "score"), ["10"]);
}

#[test]
fn large_java_arrays_fit_the_memory_limit() {
    if require_tools(&["javac"]) {
        let source = "class A { static byte[][] all = new byte[200][1 << 20];\n\
            public static void main(String[] a) { System.out.println(\"r\"); } }";
        let line = format!("{RUN_WORK} --memory-limit 256MB --time-limit 10s");
        assert_verdict(
            &create_submission(&[("A.java", source)]).run_json(&line),
            "AC",
        );
    }
}

#[test]
fn candidate_with_a_build_or_format_error_makes_the_choice_ambiguous() {
    if !require_tools(&["python3"]) {
        return;
    }
    let correct_file = ("bfs.py", "input()\nprint('r')");
    for (other_files, exit_code) in [
        (&[("astar.py", "input(\nprint('r')")][..], 2),
        (
            &[("astar.py", "input()\nimport heap"), ("heap.py", "def f(")],
            2,
        ),
        (&[("plot.py", "print 'chart'")], 0),
    ] {
        let context = create_submission(&[&[correct_file], other_files].concat());
        context.judge_command(RUN_WORK).assert().code(exit_code);
    }
    let solver = read_sample_submission("AC/astar.py");
    let context = create_submission(&[
        correct_file,
        ("astar.py", &format!("print('Enter a board:')\n{solver}")),
    ]);
    assert_contains(
        context.run_expect_stderr(RUN_WORK, 2),
        &["astar.py (has format errors only)"],
    );
}
