//! Tests of problem files as a whole: their keys, and the input and answers that they define.

mod answers;
mod keys;
mod properties;

use super::{Problem, catalog};
use crate::error::Result;
use crate::rules::Rules;
use crate::yaml::YamlDocument;
use puzzle::Instance;

/// Loads a problem file with the text `yaml`.
pub fn load_problem(yaml: &str) -> Result<Problem> {
    catalog::load_definition(&YamlDocument::new("test.yaml".as_ref(), yaml), None)
        .map(catalog::intern_definition)
}

/// Returns the rules of the valid problem file `yaml`.
#[track_caller]
pub fn load_rules(yaml: &str) -> Rules {
    Rules::from_problem(load_problem(yaml).unwrap_or_else(|error| panic!("{error}")))
}

/// Returns the instance for `board` under `rules`.
pub fn create_instance(rules: &Rules, board: &str) -> Instance {
    rules.create_instance(board.parse().unwrap(), None).unwrap()
}
