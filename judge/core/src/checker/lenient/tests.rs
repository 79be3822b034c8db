use super::{FormatError::*, *};
use crate::checker::check_output;
use crate::problem::tests::{create_instance, load_rules};
use crate::verdict::Verdict;

/// Boards at three distances, with their shortest paths.
const SAMPLES: [(&str, &str); 3] = [
    ("123456708", "r"),
    ("123405786", "rd"),
    ("023146758", "drdr"),
];

/// Checks a program that prints `pattern`, in which `PATH` and `COUNT` stand for the correct values
/// and `WRONG` for a wrong count. Returns the number of accepted samples and the format errors.
fn check_leniently(answer: &str, pattern: &str) -> (usize, Vec<FormatError>) {
    let rules = load_rules(&format!(
        "unsolvable: unsolvable\nanswer: {}",
        crate::yaml::double_quote(answer)
    ));
    let samples = SAMPLES.map(|(board, path)| {
        let output = pattern
            .replace("PATH", path)
            .replace("COUNT", &path.len().to_string())
            .replace("WRONG", &(path.len() + 10).to_string());
        (create_instance(&rules, board), output.into_bytes())
    });
    let parser = LenientParser::from_samples(&rules, &samples, false);
    let outcomes = samples.iter().flat_map(|(instance, output)| {
        check_output(&rules, &[*instance], output, Some(&parser), &str::to_owned)
    });
    let accepted_count = outcomes
        .filter(|outcome| outcome.verdict == Verdict::Ac)
        .count();
    (accepted_count, Vec::from_iter(parser.into_format_errors()))
}

const LABELLED: &str = "Moves: {count}\nPath: {path}";
const DEPTH: &str = "Solution depth: {count}";

#[test]
fn literal_text_traces_colors_and_byte_order_mark_are_tolerated() {
    for (answer, pattern, expected_errors) in [
        (LABELLED, "moves = COUNT\npath = PATH", &[Labels][..]),
        (
            LABELLED,
            "Number of moves: COUNT\nPath: PATH",
            &[ExtraText, Labels],
        ),
        (
            LABELLED,
            "The way: PATH\n3 ms\nIt takes COUNT steps",
            &[ExtraText],
        ),
        (
            LABELLED,
            "try u, depth 1\ntry l, depth 2\nMoves: COUNT\nPath: PATH\nbye",
            &[ExtraText],
        ),
        (
            LABELLED,
            "\x1b[1;32mMoves: COUNT\x1b[0m\nPath: PATH",
            &[AnsiEscapes],
        ),
        (
            DEPTH,
            "depth 20\ndepth 21\nnodes: WRONG\nSolved in COUNT moves, 5 ms",
            &[ExtraText],
        ),
        ("{count}", "123\n405\n786\nCOUNT", &[ExtraText]),
        ("{count}", "COUNT moves\n123\n456\n780", &[ExtraText]),
        ("{path}", "path u\npath l\npath PATH\nPATH", &[ExtraText]),
        ("{count}", "\u{feff}COUNT", &[ByteOrderMark]),
        (
            "{count}",
            "Enter 9 numbers\nnodes: WRONG steps: COUNT",
            &[ExtraText],
        ),
        (
            "{count}",
            "1 2 3\n4 5 6\ndepth 20\ndepth 21\nCOUNT",
            &[ExtraText],
        ),
        ("{count}", "节点：WRONG\n最少步数：COUNT", &[ExtraText]),
        (
            "{path}",
            "expand u WRONG\nexpand ll COUNT\nPATH",
            &[ExtraText],
        ),
        (
            "{path}",
            "Moves are u d l r, or -1 to quit. Board: PATH",
            &[ExtraText],
        ),
    ] {
        assert_eq!(
            check_leniently(answer, pattern),
            (3, expected_errors.to_vec()),
            "{pattern}"
        );
    }
}

#[test]
fn wrong_missing_and_contradicted_fields_are_not_tolerated() {
    for (answer, pattern) in [
        (LABELLED, "Number of moves: 999\nPath: PATH"),
        (LABELLED, "Steps: WRONG\nPath: PATH\nnodes: COUNT"),
        (LABELLED, "Path: PATH"),
        (LABELLED, "Moves: COUNT"),
        (LABELLED, "Moves: WRONG\nMoves: COUNT\nPath: PATH"),
        (DEPTH, "Solution depth: WRONG\nOptimal: COUNT"),
        (DEPTH, "Depth: 999\nMoves: COUNT"),
        (DEPTH, "Solution length: WRONG\nCOUNT"),
        (DEPTH, "a: WRONG\nb: COUNT"),
        ("{count} nodes: {stat:nodes}", "Moves: COUNT"),
        ("{count}", "WRONG\nCOUNT"),
        ("{path}", "PATH\nor PATHud"),
        ("{path}", "unsolvable\nor: PATH"),
        ("{path}", "PATH\nNo solution found"),
    ] {
        assert_eq!(check_leniently(answer, pattern).0, 0, "{pattern}");
    }
}
