//! The source files of a problem's `checker`.

use super::ProblemDefinition;
use crate::error::Result;
use crate::files::hash_json;
use serde::{Deserialize, Serialize};

/// One source file of a checker program.
#[derive(Clone, Serialize, Deserialize)]
pub struct CheckerFile {
    /// The file name, without a directory.
    pub name: String,
    pub text: String,
}

impl ProblemDefinition {
    /// Returns true if a checker program decides the verdicts.
    pub fn has_checker(&self) -> bool {
        !self.checker.is_empty()
    }

    /// Returns the definition with the files of `checker`, which become a part of its digest.
    pub(super) fn with_checker(self, checker: Vec<CheckerFile>) -> Result<ProblemDefinition> {
        if checker.is_empty() {
            return Ok(self);
        }
        let digest = hash_json(&(&self.digest, &checker))?;
        Ok(ProblemDefinition {
            digest,
            checker,
            ..self
        })
    }
}
