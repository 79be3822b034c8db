//! A class that is split over several machines.

use crate::store::RESULTS_FILE;
use judge_core::error::{ErrorContext, Result};
use judge_core::text::escape_control_characters;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// The keys of a shard's `results.json` that must agree with those of the other shards.
#[derive(Deserialize)]
struct ShardSummary {
    version: u32,
    shard: Option<Shard>,
    suite_digest: String,
    roster_digest: String,
    sandbox: judge_core::result::SandboxSummary,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Returns true if the student at `student_index` of the whole class is in this shard.
    pub fn includes(self, student_index: usize) -> bool {
        student_index % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.parse(), count.parse()))
        {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Shard { index, count })
            }
            _ => Err("expected K/N with K from 1 to N, as in 2/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl ShardSummary {
    fn read(directory: &Path) -> Result<ShardSummary> {
        let path = directory.join(RESULTS_FILE);
        serde_json::from_slice(&fs::read(&path).or_user_error("read", &path)?)
            .or_user_error("read", &path)
    }

    fn get_shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn find_conflict(&self, other: &ShardSummary) -> Option<&'static str> {
        let conflicts = [
            (
                self.version != other.version,
                "were written by different versions of the judge",
            ),
            (
                self.suite_digest != other.suite_digest,
                "were graded on different suites or limits",
            ),
            (
                self.roster_digest != other.roster_digest,
                "are of different classes",
            ),
            (
                self.sandbox.confined != other.sandbox.confined,
                "were not both graded in the sandbox",
            ),
            (
                self.get_shard().count != other.get_shard().count,
                "were split into different numbers of shards",
            ),
        ];
        conflicts
            .into_iter()
            .find_map(|(is_conflict, text)| is_conflict.then_some(text))
    }
}

/// Fails unless `directories` are all the shards of one class, each once.
pub fn ensure_complete(directories: &[PathBuf]) -> Result<()> {
    let Some(first_directory) = directories.first() else {
        return Ok(());
    };
    let first = ShardSummary::read(first_directory)?;
    let mut indices = BTreeSet::new();
    for directory in directories {
        let summary = ShardSummary::read(directory)?;
        if let Some(conflict) = summary.find_conflict(&first) {
            let first_name = escape_control_characters(&first_directory.to_string_lossy());
            return Err(format!("it and {first_name} {conflict}"))
                .or_user_error("merge", directory);
        }
        if !indices.insert(summary.get_shard().index) {
            let cause = match summary.shard {
                Some(shard) => format!("shard {shard} is given twice"),
                None => "it holds the whole class. Merge one such directory at a time, with \
                         `judge merge COPY --out DIR`"
                    .to_owned(),
            };
            return Err(cause).or_user_error("merge", directory);
        }
    }
    let count = first.get_shard().count;
    match (1..=count).find(|index| !indices.contains(index)) {
        Some(index) => Err(format!("shard {} is missing", Shard { index, count }))
            .or_user_error("merge", first_directory),
        None => Ok(()),
    }
}
