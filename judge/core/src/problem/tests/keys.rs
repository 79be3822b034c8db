//! The input that each key produces, and the error for each invalid key.

use super::{create_instance, load_problem, load_rules};
use crate::error::JudgeError;

#[test]
fn input_keys_format_boards_that_parse_back() {
    for (keys, board, expected) in [
        ("cell_order: columns", "123405786", "1 4 7 2 0 8 3 5 6\n"),
        (
            "cell_order: columns\nboard: rows\nsize: 2x3",
            "123/405",
            "1 4\n2 0\n3 5\n",
        ),
        (
            "row_separator: ' # '",
            "123405786",
            "1 2 3 # 4 0 5 # 7 8 6\n",
        ),
        (
            "row_separator: '-'\nboard: compact\nblank: b",
            "123405786",
            "123-4b5-786\n",
        ),
        ("size: [3x3, 2x2, 4x4]\nboard: rows", "1203", "1 2\n0 3\n"),
        (
            "size: [3x3, 4x4]",
            "1,2,3,4,5,6,7,8,0,9,10,11,13,14,15,12",
            "1 2 3 4 5 6 7 8 0 9 10 11 13 14 15 12\n",
        ),
        (
            "size: [2x3, 3x2]\nboard: rows",
            "12/34/05",
            "1 2\n3 4\n0 5\n",
        ),
    ] {
        let rules = load_rules(&format!("answer: '{{count}}'\n{keys}"));
        let (input, instance) = (&rules.problem.input, create_instance(&rules, board));
        assert_eq!(input.render_run(&[instance]).stdin, expected, "{keys}");
        let parsed = input.parse_input(expected, rules.goal, false).unwrap();
        assert_eq!(
            Vec::from_iter(parsed.iter().map(|board| board.start)),
            [instance.start],
            "{keys}"
        );
    }
}

#[test]
fn input_files_stand_beside_arguments_and_standard_input() {
    let rules = load_rules(
        "answer: '{count}'\nboard: compact\ninput: \"1\\n2\"\narguments: [a.txt]\ninput_files: {a.txt: '{board}', b.txt: \"{goal}\\nEND\"}",
    );
    let instances = [create_instance(&rules, "123405786")];
    let input = rules.problem.input.render_run(&instances);
    assert_eq!((&*input.stdin, &*input.arguments[0]), ("1\n2\n", "a.txt"));
    let files = Vec::from_iter(input.files.iter().map(|(name, text)| (&**name, &**text)));
    assert_eq!(
        files,
        [("a.txt", "123405786\n"), ("b.txt", "123456780\nEND\n")]
    );
    assert_eq!(
        rules.problem.input.format_input(&instances),
        "123405786\n123456780\n"
    );
}

#[test]
fn goal_keys_give_each_size_its_goal() {
    for (keys, expected) in [
        (
            "goal: spiral\nsize: [3x3, 2x2]",
            ["1 2 3 8 x 4 7 6 5", "1 2 x 3"],
        ),
        (
            "goal: blank-first\nsize: [2x2, 2x3]",
            ["x 1 2 3", "x 1 2 / 3 4 5"],
        ),
        (
            "goals: [3 2 1 0, 5 4 3 / 2 1 0]",
            ["3 2 1 x", "5 4 3 / 2 1 x"],
        ),
    ] {
        let goals = load_rules(&format!("answer: '{{count}}'\n{keys}")).goals();
        assert_eq!(
            Vec::from_iter(goals.iter().map(ToString::to_string)),
            expected
        );
    }
}

/// The invalid key is on the first line of each entry.
#[test]
fn invalid_key_is_reported_with_its_line_and_cause() {
    for (keys, cause) in [
        ("tim_limit: 1s", "did you mean `time_limit`"),
        ("goal: 1 2 3 4 5 6 7 7 x", "tile 7 appears twice"),
        ("goal: 123450", "put / between the rows"),
        ("goal: any", "needs {goal}"),
        ("goal: snail", "unknown goal `snail`"),
        ("goal: 1 2 3 0\nsize: [2x2, 3x3]", "list them in `goals`"),
        ("goals: [1 2 3 0, 0 1 2 3]", "2x2 is listed twice"),
        ("goals: [1 2 3 0]\nsize: 2x2", "remove `size`"),
        ("size: 6x6", "from 2x2 to 5x5"),
        ("size: [2x3, 3x2]", "same number of cells"),
        ("board: compact\nsize: 4x4", "two digits"),
        ("board: sideways", "expected one of"),
        ("blank: 5", "is a tile"),
        ("row_separator: ' 1 '", "must not contain"),
        ("input: {board}", "in quotes"),
        ("input: '{bord}'", "`{bord}` is not a placeholder"),
        (r"input: '{size}\n{board}'", "double quotes"),
        ("input: '{path}'", "cannot hold {path}"),
        ("input: '1'", "needs {board}"),
        ("input: '{size} {board}'\nsize: 2x3", "is not square"),
        ("input_files: {a/b: '{board}'}", "no directory"),
        ("input_files: {a: '{board}'}\ninput_file: a", "used twice"),
        (
            "header: '{total}'\narguments: ['{board}']",
            "requires that `input` holds the board",
        ),
        ("moves: [u, d, l]", "four different words"),
        ("moves: ['{tile}u', d, l, r]", "each needs it once"),
        ("moves: ['{tiles}u', d, l, r]", "not a placeholder"),
        (
            "move_cost: tile\nsize: 4x4\nanswer: '{path}'",
            "up to 9 cells",
        ),
        ("unsolvable: 0", "could also be the answer"),
        ("rule: any", "count alone"),
        ("rule: all\nanswer: '{path}'", "require each other"),
        ("state: '{board}'", "requires {states}"),
        ("output_file: ../x", "no directory"),
        ("checker: absent.py", "no absent.py beside"),
        ("checker: []", "at least one file"),
        ("boards_per_run: 0", "from 1 to"),
        ("boards_per_run: 2\nanswer: '{...}{count}'", "must be 1"),
        ("drivers: {python: absent.py}", "no absent.py beside"),
        (
            "answer: '{count}{path}'\nmoves: [1, 2, 3, 4]",
            "run together",
        ),
        ("answer: '{path}done'", "run together"),
        ("answer: '{count}{stat:nodes}'", "run together"),
        ("answer: '{count}'\nmove_cost: tile", "requires {path}"),
        ("answer: '{count} {stat:a} {stat:a}'", "{stat:a} twice"),
        ("answer: '{count} {stat:a b}'", "not a statistic name"),
        ("answer: '{rest} {count}'", "must come last"),
        ("answer: '{stat:a}'", "needs {count}"),
    ] {
        let default_answer = if keys.contains("answer:") {
            ""
        } else {
            "\nanswer: '{count}'"
        };
        match load_problem(&format!("title: Test\n{keys}{default_answer}")) {
            Err(JudgeError::InvalidFile(error)) => assert!(
                error.line == 2 && error.message.contains(cause),
                "{keys}\n{error}"
            ),
            other => panic!("{keys}: {other:?}"),
        }
    }
}
