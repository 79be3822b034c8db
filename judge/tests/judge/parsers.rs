//! Property tests of the judge's own parsers. `PROPTEST_CASES=3000000` turns them into a fuzzing
//! run.

use judge_core::checker::check_answer_text;
use judge_core::problem::Problem;
use judge_core::rules::{RuleOverrides, Rules};
use judge_core::units::{MemoryLimit, TimeLimit};
use judge_core::verdict::Verdict;
use judge_core::{suite::Suite, text::escape_control_characters, yaml::YamlDocument};
use judge_grading::lms::MoodleWorksheet;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle::{Board, Instance};

/// Generates text of up to `max_count` `fragments`, with a few arbitrary characters among them.
fn generate_arbitrary_text(
    fragments: &'static [&'static str],
    max_count: usize,
) -> impl Strategy<Value = String> {
    let fragment = prop_oneof![9 => prop::sample::select(fragments).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(fragment, 0..max_count).prop_map(|fragments| fragments.concat())
}

/// Returns `text` with `noise` inserted at `position`. Unlike random text, which a parser rejects
/// at once, this reaches its later checks.
fn insert_noise(text: &str, noise: &str, position: prop::sample::Index) -> String {
    let mut fragments: Vec<_> = text.split_inclusive(|_| true).collect();
    fragments.insert(position.index(fragments.len() + 1), noise);
    fragments.concat()
}

fn select_one(choices: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(choices)
}

fn generate_tiles() -> impl Strategy<Value = Vec<u8>> {
    Just(Vec::from_iter(0..9)).prop_shuffle()
}

fn load_suite(text: &str) -> judge_core::error::Result<Suite> {
    let documents = vec![YamlDocument::new("f.yaml".as_ref(), text)];
    Suite::from_documents(String::new(), documents, None, &RuleOverrides::default())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn board_parses_in_any_notation_and_round_trips(
        tiles in generate_tiles(),
        blank in select_one(&["x", "X", "0", "_"]),
        separator in select_one(&["", " ", ",", ", ", "\t"]),
        noise in generate_arbitrary_text(&["1", "x", "７", " ", "/", "[", "\n"], 3),
        position: prop::sample::Index,
    ) {
        let cell = |tile: &u8| if *tile == 0 { blank.to_owned() } else { tile.to_string() };
        let text = Vec::from_iter(tiles.iter().map(cell)).join(separator);
        let board: Board = text.parse().unwrap();
        prop_assert_eq!(board.cells(), &tiles[..]);
        for board in insert_noise(&text, &noise, position).parse().into_iter().chain([board]) {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }

    #[test]
    fn only_correct_answer_is_accepted_and_excerpt_is_escaped(
        (board, correct) in prop::sample::select(&[("1234567x8", "r"), ("12345678x", ""), ("21345678x", "unsolvable")][..]),
        noise in generate_arbitrary_text(&["u", "d", "l", "r", "ud", "lr", "R", " ", "\n", "unsolvable", "[", "'", "上", "19", "\x1b", "##["], 4),
        position: prop::sample::Index,
    ) {
        let output = insert_noise(correct, &noise, position);
        let (rules, board): (_, Board) = (Rules::from_problem(Problem::default()), board.parse().unwrap());
        let outcome = check_answer_text(&rules, 1, &Instance::new(board, rules.goal), output.as_bytes(), &str::to_owned);
        let answer = output.trim_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
        let end = answer.chars().try_fold(board, |board, letter| board.apply_move(puzzle::Move::ALL["udlr".find(letter)?]));
        let is_correct = end == Some(rules.goal) || (answer == "unsolvable" && board.cells()[0] == 2);
        prop_assert_eq!(outcome.verdict == Verdict::Ac, is_correct);
        let printed = outcome.details.unwrap_or_default().output_excerpt;
        prop_assert_eq!(escape_control_characters(&printed), printed);
    }

    #[test]
    fn limits_round_trip(
        ms in 1..=3_600_000u64,
        kib in 4096..=0x400_0000u64,
        noise in generate_arbitrary_text(&["0", "999", ".", " ", "e9", "-", "s", "k"], 3),
        position: prop::sample::Index,
    ) {
        let (time, memory) = (TimeLimit { ms }, MemoryLimit { kib });
        for time in insert_noise(&time.to_string(), &noise, position).parse().into_iter().chain([time]) {
            prop_assert_eq!(time.to_string().parse(), Ok(time));
        }
        for memory in insert_noise(&memory.to_string(), &noise, position).parse().into_iter().chain([memory]) {
            prop_assert_eq!(memory.to_string().parse(), Ok(memory));
        }
    }

    #[test]
    fn case_file_parses_or_error_names_the_file(
        boards in prop::collection::vec(generate_tiles(), 1..4),
        (before, after) in prop::sample::select(&[("- board: ", "\n"), ("  - {Board: '", "'}\r\n"), ("- name: 张\r  board: ", " # a\r")][..]),
        noise in generate_arbitrary_text(&["cases:", "\n", "\r", "\u{2028}", "  ", "\t", "- ", "expect: ", "0", "[", "]", "{", "}", "&a ", "*a", "!", "'", "\"", "\\", "|", "---"], 4),
        position: prop::sample::Index,
    ) {
        let case = |tiles: &Vec<u8>| format!("{before}{}{after}", String::from_iter(tiles.iter().map(u8::to_string)));
        let text = format!("cases:\n{}", String::from_iter(boards.iter().map(case)));
        let parsed = Vec::from_iter(load_suite(&text).unwrap().instances().map(|instance| instance.start.cells().to_vec()));
        prop_assert_eq!(parsed, boards);
        match load_suite(&insert_noise(&text, &noise, position)) {
            Ok(suite) => prop_assert!(suite.case_count() > 0),
            Err(error) => prop_assert!(error.to_string().contains("f.yaml"), "{}", error),
        }
    }

    #[test]
    fn worksheet_yields_every_participant(
        ids in prop::collection::btree_set(1..9999u32, 1..5),
        separator in select_one(&[",", ";", "\t"]),
        newline in select_one(&["\n", "\r\n", "\r"]),
        noise in generate_arbitrary_text(&["Participant 1", ",", ";", "\n", "\"", "100", "x"], 4),
        position: prop::sample::Index,
    ) {
        let rows = String::from_iter(ids.iter().map(|id| format!("Participant {id},Name {id},,100.00\n")));
        let text = format!("Identifier,Full name,Grade,Maximum Grade\n{rows}").replace(',', separator).replace('\n', newline);
        let participants = |text: &str| MoodleWorksheet::parse(text.as_bytes()).map(|sheet| sheet.participants.len()).ok();
        prop_assert_eq!(participants(&text), Some(ids.len()));
        prop_assert_ne!(participants(&insert_noise(&text, &noise, position)), Some(0));
    }
}
