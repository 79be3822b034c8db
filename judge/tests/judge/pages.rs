//! The HTML pages: what they reveal, and how they behave in a browser.

use crate::support::*;
use regex_lite::Regex;

const MARKUP: &str = "</script><img src=x onerror=alert(1)>";
/// Solves boards within nine moves, in capitals, and calls all others unsolvable.
const CAPITALS_PROGRAM: &str = r#"
start = "".join(input().split())
paths = {start: ""}
queue = [start]
for board in queue:
    blank = board.index("x")
    for word, step in zip("UDLR", (-3, 3, -1, 1)):
        tile = blank + step
        if 0 <= tile < 9 and (abs(step) == 3 or tile // 3 == blank // 3):
            moved = board.translate(str.maketrans("x" + board[tile], board[tile] + "x"))
            if moved not in paths and len(paths[board]) < 9:
                paths[moved] = paths[board] + word
                queue.append(moved)
print(paths.get("12345678x", "unsolvable"))
"#;

/// Writes four submissions: two identical correct ones, a half-correct one, and one whose name and
/// output contain markup.
fn create_class() -> TestContext {
    let context = TestContext::with_suite();
    context.write("class/1-José Núñez.sh", CORRECT_SCRIPT);
    context.write("class/2-duplicate.sh", CORRECT_SCRIPT);
    context.write("class/3-half.sh", HALF_CORRECT_SCRIPT);
    context.write(
        "class/4-<img src=x onerror=alert(2)>.sh",
        format!("#!/bin/sh\nread b; echo \"{MARKUP} $0 $PWD $b\" >&2; echo uu"),
    );
    context
}

fn create_graded_class() -> TestContext {
    let context = create_class();
    context.run_expect_stdout("grade class --out out --cases suite", 0);
    context
}

#[test]
fn feedback_page_reveals_no_other_student_hidden_case_or_host_path() {
    let context = create_graded_class();
    let page = context.read("out/feedback/img-src-x-onerror-alert-2-4.html");
    assert_contains(&page, &["move 2 (u) leaves the board", "Secret"]);
    let root = context.path("");
    let secrets = ["2 1 3", "swapped", "duplicate", "judge-scratch"];
    assert_not_contains(&page, &secrets);
    assert_not_contains(&page, &["<img", "://", root.to_str().unwrap()]);
}

#[test]
fn review_page_has_every_attempt_and_stays_out_of_the_feedback() {
    let context = create_graded_class();
    context.write(
        "later/3-half.sh",
        "#!/bin/sh\n# RESUBMITTED <script>\necho r\n",
    );
    context.run_expect_stdout("grade later --out out", 0);
    let page = context.read("out/review/half-3.html");
    assert_contains(
        &page,
        &["RESUBMITTED &#60;script", "echo unsolvable", "attempt=1"],
    );
    assert_not_contains(
        context.read("out/review/img-src-x-onerror-alert-2-4.html"),
        &["<img"],
    );

    let archive = std::fs::File::open(context.path("out/feedback.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(archive).unwrap();
    assert_eq!(archive.len(), 4);
    for index in 0..archive.len() {
        let page = std::io::read_to_string(archive.by_index(index).unwrap()).unwrap();
        assert_not_contains(page, &["RESUBMITTED", "judge decide", "review/"]);
    }
}

#[test]
fn pages_show_parts_statistics_and_manual_marks() {
    let context = TestContext::new();
    context.write(
        "lab.yaml",
        "answer: '{stat:expanded} {path}'\nparts: [{name: search, points: 70}, {name: essay, points: 30, manual: true}]",
    );
    context.write(
        "cases.yaml",
        "cases: [{board: 1234567x8}, {board: 123456x78}]",
    );
    context.write(
        "class/1-ada.sh",
        "#!/bin/sh\nread b; case $b in *'0 8') echo 2 r;; *) echo 5 rr;; esac",
    );
    context.run_expect_stdout(
        "grade class --out out --problem lab.yaml --cases cases.yaml",
        0,
    );
    context.run_expect_stdout("decide out 1 marks.essay=27", 0);
    let plot_line = "<polyline points=";
    assert_contains(
        context.read("out/feedback/ada-1.html"),
        &["70/70", "27/30", "mean 3.5", plot_line],
    );
    assert_contains(
        context.read("out/index.html"),
        &["search: expanded", ">3.5", "27 of 30", plot_line],
    );
}

#[test]
fn run_writes_the_same_page_as_grade() {
    let context = create_graded_class();
    context.run_expect_stdout("run class/3-half.sh --cases suite --html page.html", 1);
    let varying = Regex::new(r#"(?s)<section id="audit">.*?</section>\n|[\d.]+ (ms|MiB)"#).unwrap();
    let run_page = context.read("page.html").replace("3-half.sh", "half (3)");
    assert_eq!(
        varying.replace_all(&run_page, ""),
        varying.replace_all(&context.read("out/feedback/half-3.html"), "")
    );
}

#[test]
fn reports_explain_hidden_failures_and_do_not_count_skipped_cases_as_passed() {
    let context = TestContext::with_suite();
    context.write_script(
        "visible",
        &format!("read b; case $b in 2*) echo {SAMPLE_PATH};; *8) echo r;; esac"),
    );
    let text = context.run_expect_stdout("run visible --cases suite --html h --gradescope g", 1);
    for report in [text, context.read("h"), context.read("g")] {
        assert_contains(report, &["No visible case failed, but 1 hidden case did."]);
    }

    context.write_script("endless", "while :; do :; done");
    let text =
        context.run_expect_stdout("run endless --time-limit 10ms --html h --gradescope g", 1);
    assert_contains(&text, &["SKIP Hardest", "not run"]);
    assert_not_contains(&text, &["AC ", "of 110"]);
    assert_not_contains(context.read("h"), &["accepted"]);
    assert_not_contains(context.read("g"), &["\"passed\""]);
}

/// Writes `replay.html`, and `paths.html` and `log.html`, whose paths and names are very long.
fn write_replay_pages(context: &TestContext) {
    context.write_script("illegal", "echo uu");
    let command_line = format!("run illegal --board {SAMPLE_BOARD} --html replay.html");
    context.run_expect_stdout(&command_line, 1);

    let long_name = "o".repeat(120);
    let [short_path, long_path] = [300, 2500].map(|pair_count| "lr".repeat(pair_count) + "r");
    context.write_script(
        &long_name,
        &format!("read b; case $b in 2*) echo {short_path};; *) echo {long_path};; esac"),
    );
    context.write(
        "long.yaml",
        format!("name: {long_name}\nscoring: per-case\ncases: [{{board: {SAMPLE_BOARD}}}, {{board: 12345678x}}]"),
    );
    context.run_expect_stdout(
        &format!("run {long_name} --cases long.yaml --html paths.html"),
        1,
    );
    context.write("log.c", format!("int a = {long_name};\nint main() {{}}"));
    context.run_expect_stdout("run log.c --cases suite --html log.html", 1);
}

/// Writes `scores.html`, which has each kind of scoring, a skipped case and a lenient score.
fn write_score_page(context: &TestContext) {
    let groups = [
        ("per-case", "1234567x8 123456x78 12345678x"),
        ("all-or-nothing", "23415x768 12345x786"),
        ("proportional", "21345678x 23145678x 1234x5786"),
    ];
    for (scoring, boards) in groups {
        let cases = Vec::from_iter(boards.split(' ').map(|board| format!("{{board: {board}}}")));
        context.write(
            &format!("scores/{scoring}.yaml"),
            format!(
                "points: 10\nscoring: {scoring}\ncases: [{}]",
                cases.join(", ")
            ),
        );
    }
    context.write("capitals.py", CAPITALS_PROGRAM);
    context.run_expect_stdout("run capitals.py --cases scores --html scores.html", 1);
}

/// Writes `header.html` and `arguments.html`, for programs whose output depends on all their input.
fn write_reproduction_pages(context: &TestContext) {
    context.write(
        "header/main.c",
        "#include <stdio.h>\nint main(void) { int n; while (scanf(\"%d\", &n) == 1) printf(\"%d,\", n); }",
    );
    let board = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15";
    let command_line = format!("run header --problem uva-10181 --board {board} --html header.html");
    context.run_expect_stdout(&command_line, 1);

    context.write(
        "arguments.yaml",
        "board: commas\nanswer: '{path}'\narguments: [a star, '{board}']\n",
    );
    context.write(
        "arguments/main.py",
        "import sys\nprint(*sys.argv[1:], sep=chr(10))\n",
    );
    context.run_expect_stdout(
        "run arguments --problem arguments.yaml --board 1234567x8 --html arguments.html",
        1,
    );
}

/// Writes `out/` for a class that has each kind of finding, and enough rows to fill several pages.
fn write_class_pages(context: &TestContext) {
    context.write("class/5-capitals.py", CAPITALS_PROGRAM);
    context.write("class/6-crlf.sh", "#!/bin/sh\r\n");
    for (name, comment) in [("a", "first <b>"), ("b", "second")] {
        let script = format!("#!/bin/sh\n# {comment}\ncase 1 in *) echo unsolvable;; esac\n");
        context.write(&format!("class/7-two/{name}.sh"), script);
    }
    context.write("class/8-essay.txt", "An essay.");
    let names = "José Núñez,duplicate,half,img,capitals,crlf,two,essay".split(',');
    let long_name = "o".repeat(90);
    let names = names.chain([&*long_name]).chain(["Absent"; 120]);
    let rows = String::from_iter((1..).zip(names).map(|(id, name)| format!("{id},{name}\n")));
    context.write("roster.csv", format!("id,name\n{rows}"));
    context.run_expect_stdout("grade class --out out --cases suite --roster roster.csv", 0);
}

/// `pages.py` has the assertions. They share one test because Chromium is slow to start.
#[test]
fn pages_work_in_chromium() {
    if !require_tools(&["gcc", "python3", "chromium", "tools-python"]) {
        return;
    }
    let context = create_class();
    write_class_pages(&context);
    write_replay_pages(&context);
    write_score_page(&context);
    write_reproduction_pages(&context);
    let script = get_repository_root().join("judge/tests/pages.py");
    let mut command = context.shell_command(&format!("tools-python '{}'", script.display()));
    command.assert().success();
}
