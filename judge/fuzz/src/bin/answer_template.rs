//! The input is an `answer` template and a program's output, separated by `~`. No output may cause a
//! panic, under strict or lenient checking.
#![no_main]

use judge_core::checker::{LenientParser, check_output};
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use puzzle::Instance;
use serde_json::json;

/// A board two moves from the goal, the goal, and an unsolvable board.
const BOARDS: [&str; 3] = ["123456x78", "12345678x", "21345678x"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let separator = input.iter().position(|&byte| byte == b'~');
    let (template, output) = input.split_at(separator.unwrap_or(input.len()));
    let output = output.get(1..).unwrap_or_default();
    // JSON is valid YAML.
    let yaml = json!({"answer": String::from_utf8_lossy(template), "unsolvable": "none"});
    let stored = json!({"name": "fuzz", "yaml": yaml.to_string(), "drivers": {}});
    let Ok(problem) = serde_json::from_value::<Problem>(stored) else {
        return;
    };
    let rules = Rules::from_problem(problem);
    for board in BOARDS {
        let instance = Instance::new(board.parse().expect("the board is valid"), rules.goal);
        let parser = LenientParser::from_samples(&rules, &[(instance, output.to_vec())], false);
        for parser in [None, Some(&parser)] {
            let outcomes = check_output(&rules, &[instance], output, parser, &str::to_owned);
            assert_eq!(outcomes.len(), 1);
        }
    }
});
