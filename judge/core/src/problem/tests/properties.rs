//! Seeded property tests of answer templates. Set `PROPTEST_CASES` for a longer run.

use super::{load_problem, load_rules};
use crate::checker::{LenientParser, check_answer_text, check_output};
use crate::problem::Template;
use crate::rules::Rules;
use crate::text::escape_control_characters;
use crate::verdict::Verdict;
use crate::yaml::double_quote;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use puzzle::{Instance, Move};

#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "{path}", "{count}", "{cost}", "{states}", "{paths}", "{f_values}", "{board}", "{goal}", "{case}",
    "{stat:a}", "{stat:b}", "{rest}", "{...}",
];
const LITERALS: &[&str] = &["\n", " ", "n: ", "x=", "d", "[", "]", ",", "1", "步"];
#[rustfmt::skip]
const OUTPUT_FRAGMENTS: &[&str] = &[
    "u", "d", "l", "r", "Up", "0", "1", "7", "-1", ".", "e9", "99999999999999999999999", "1 2 3", "4 5 0",
    " ", "\n", "\r\n", ",", "[", "]", "*", ":", "n: ", "x=", "none", "unsolvable", "步", "\x1b[0m", "\u{feff}",
];
const OTHER_KEYS: &[&str] = &[
    "",
    "move_separator: ' '\nblank: '*'\nboard: rows",
    "moves: '{tile}'\nmove_separator: ', '\nmove_cost: tile\nboard: lists",
    "moves: ['{tile} Up', '{tile} Down', '{tile} Left', '{tile} Right']\nmove_subject: tile\nmove_separator: \"\\n\"",
    "cell_order: columns\nboard: compact\nblank: x\nrow_separator: /",
    "state: '{board} h={value} g={count}'",
];

/// Generates text of up to `max_count` `fragments`, with a few arbitrary characters among them.
fn generate_text(
    fragments: &'static [&'static str],
    max_count: usize,
) -> impl Strategy<Value = String> {
    let fragment = prop_oneof![20 => select(fragments).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(fragment, 0..max_count).prop_map(|fragments| fragments.concat())
}

/// Generates any sequence of placeholders and literal text.
fn generate_arbitrary_template() -> impl Strategy<Value = String> {
    let fragment = prop_oneof![select(PLACEHOLDERS), select(LITERALS)];
    prop::collection::vec(fragment, 1..7).prop_map(|fragments| fragments.concat())
}

/// Generates a template in which each placeholder has a label of its own, as in a real handout.
fn generate_labelled_template() -> impl Strategy<Value = String> {
    let separators = select(&["\n", "\n\n", "; ", "{...}", "\n{...}\n"][..]);
    let field = (
        select(&[": ", "=", ":\n"][..]),
        select(PLACEHOLDERS),
        separators,
    );
    prop::collection::vec(field, 1..5).prop_map(|fields| {
        let labelled = std::iter::zip(["first", "second", "third", "next"], fields);
        let text = String::from_iter(labelled.map(|(label, (sign, placeholder, separator))| {
            format!("{label}{sign}{placeholder}{separator}")
        }));
        text.trim_end().to_owned()
    })
}

/// Generates the rules of a valid 2x3 problem whose `answer` is one of `templates`.
fn generate_rules(templates: impl Strategy<Value = String>) -> impl Strategy<Value = Rules> {
    (templates, select(OTHER_KEYS)).prop_filter_map("invalid problem", |(template, keys)| {
        let yaml = format!(
            "size: 2x3\nunsolvable: none\nanswer: {}\n{keys}",
            double_quote(&template)
        );
        load_problem(&yaml).ok().map(Rules::from_problem)
    })
}

/// Returns the instance that the legal ones of `moves` reach from the goal of `rules`.
fn scramble(rules: &Rules, moves: &[Move]) -> Instance {
    let start = moves.iter().fold(rules.goal, |board, &step| {
        board.apply_move(step).unwrap_or(board)
    });
    Instance::new(start, rules.goal)
}

fn generate_moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(select(&Move::ALL[..]), 0..40)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, max_local_rejects: u32::MAX, ..ProptestConfig::default() })]

    #[test]
    fn template_parses_back_from_its_text(text in generate_text(&["{", "}", "...", "stat:", "path", "a", " ", "\n."], 8)) {
        if let Some(template) = text.parse::<Template>().ok().filter(|_| !text.ends_with('\n')) {
            prop_assert_eq!(template.to_string().parse::<Template>().unwrap(), template);
        }
    }

    #[test]
    fn expected_answer_of_any_labelled_template_is_accepted(rules in generate_rules(generate_labelled_template()), moves in generate_moves()) {
        let solvable = scramble(&rules, &moves);
        for instance in [solvable, solvable.flip_parity()] {
            let text = rules.format_expected_answer(1, &instance, 0).unwrap();
            let outcome = check_answer_text(&rules, 1, &instance, text.as_bytes(), &str::to_owned);
            prop_assert_eq!(outcome.verdict, Verdict::Ac, "{}\n{:?}: {}", rules.problem.yaml, text, outcome.message);
        }
    }

    #[test]
    fn arbitrary_output_gets_a_verdict_with_escaped_feedback(
        rules in generate_rules(generate_arbitrary_template()),
        moves in generate_moves(),
        noise in generate_text(OUTPUT_FRAGMENTS, 12),
        position: Index,
    ) {
        let instance = scramble(&rules, &moves);
        let mut output = rules.format_expected_answer(1, &instance, 0).unwrap().into_bytes();
        let position = position.index(output.len() + 1);
        output.splice(position..position, noise.bytes());
        for output in [&output[..], noise.as_bytes()] {
            let outcome = &check_output(&rules, &[instance], output, Some(&LenientParser::default()), &str::to_owned)[0];
            prop_assert!([Verdict::Ac, Verdict::Wa].contains(&outcome.verdict));
            prop_assert!(outcome.statistics.values().all(|value| value.is_finite()));
            let details = outcome.details.clone().unwrap_or_default();
            for text in details.output_lines.iter().chain([&details.output_excerpt]) {
                prop_assert_eq!(&escape_control_characters(text), text);
            }
        }
    }

    #[test]
    fn text_in_wildcards_changes_no_field(
        moves in generate_moves(),
        nodes: u32,
        noise in prop::array::uniform3(generate_text(OUTPUT_FRAGMENTS, 12)),
    ) {
        let rules = load_rules("size: 2x3\nanswer: '{...}expanded: {stat:expanded}{...}path: {path}{...}'");
        let instance = scramble(&rules, &moves);
        let path = puzzle::format_path(&rules.find_reference_path(&instance, 0).unwrap());
        let output = format!("{}\nexpanded: {nodes}\n{}\npath: {path}\n{}", noise[0], noise[1], noise[2]);
        let outcome = check_answer_text(&rules, 1, &instance, output.as_bytes(), &str::to_owned);
        prop_assert_eq!((outcome.verdict, outcome.statistics["expanded"]), (Verdict::Ac, f64::from(nodes)));
    }
}
