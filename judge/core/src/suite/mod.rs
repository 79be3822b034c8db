//! Suites: validated groups of cases, loaded from case files or generated for a problem.

mod built_in;
mod discovery;
mod format;
pub mod generator;
pub mod heuristic;
mod load;
mod parts;
mod problem_selection;
mod validate;
pub mod writer;

pub use discovery::list_files;
pub use load::read_draft;
pub use problem_selection::find_directory_problem;

use crate::error::Result;
use crate::files::hash_json;
use crate::problem::Problem;
use crate::rules::Rules;
use crate::score::{Points, Scoring};
use crate::text::{escape_control_characters, format_count, translate, truncate_middle};
use crate::yaml::{YamlDocument, YamlPathSegment};
use puzzle::Instance;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;

const MAX_TITLE_CHARACTERS: usize = 80;

/// The cases of one problem. It has at least one group, and each group has at least one case. If the
/// problem has parts, the groups of each part are consecutive and in the order of the parts.
#[derive(Clone)]
pub struct Suite {
    pub label: SuiteLabel,
    pub groups: Vec<Group>,
}

/// How a report identifies a suite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuiteLabel {
    /// The paths that the suite was loaded from, or a description such as `built-in`.
    pub name: String,
    pub problem: Problem,
    /// The number of case files that were left out because they are for another problem.
    #[serde(rename = "other_problem_files")]
    pub other_problem_file_count: usize,
}

/// Cases that share their rules and are scored together.
#[derive(Clone, Serialize)]
pub struct Group {
    #[serde(flatten)]
    pub config: GroupConfig,
    pub cases: Vec<Case>,
    /// The case file that the group was loaded from.
    #[serde(skip)]
    pub document: Option<YamlDocument>,
}

/// Everything about a group except its cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupConfig {
    /// Unique in the suite. In a part, it starts with the part's name: `bfs: Easy`.
    pub name: String,
    pub rules: Rules,
    pub max_score: Points,
    pub scoring: Scoring,
    /// True if students see only the group's name and the verdicts.
    #[serde(rename = "hidden")]
    pub is_hidden: bool,
}

/// One board, with an optional name for reports.
#[derive(Clone, Serialize)]
pub struct Case {
    pub name: Option<String>,
    pub instance: Instance,
}

impl From<Instance> for Case {
    fn from(instance: Instance) -> Case {
        Case {
            name: None,
            instance,
        }
    }
}

impl Suite {
    /// Creates a suite with one group of `instances`, worth one point each.
    pub fn from_instances(instances: &[Instance], rules: Rules) -> Suite {
        let group = Group {
            config: GroupConfig {
                name: translate!("report-group-given"),
                rules,
                max_score: Points::from(instances.len() as f64),
                scoring: Scoring::PerCase,
                is_hidden: false,
            },
            cases: instances.iter().copied().map(Case::from).collect(),
            document: None,
        };
        Suite::new("--board", rules.problem, vec![group])
    }

    fn new(name: &str, problem: Problem, groups: Vec<Group>) -> Suite {
        let label = SuiteLabel {
            name: name.to_owned(),
            problem,
            other_problem_file_count: 0,
        };
        Suite { label, groups }
    }

    /// Returns the boards of all groups, in order.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        self.groups.iter().flat_map(Group::instances)
    }

    pub fn case_count(&self) -> usize {
        self.groups.iter().map(|group| group.cases.len()).sum()
    }

    pub fn max_score(&self) -> Points {
        self.groups.iter().map(|group| group.config.max_score).sum()
    }
}

impl SuiteLabel {
    /// The stored name of a generated suite. It shows nothing of the seed.
    pub const BUILT_IN_NAME: &str = "built-in";
    /// The stored name of a suite that `--seed` generated.
    const SEEDED_NAME: &str = "built-in, seeded";

    fn translate_name(&self) -> String {
        match self.name.as_str() {
            Self::BUILT_IN_NAME => translate!("report-suite-built-in"),
            Self::SEEDED_NAME => translate!("report-suite-seeded"),
            paths => paths.to_owned(),
        }
    }

    /// Returns the escaped name without the instructor's directories, for students.
    pub fn get_public_name(&self) -> String {
        let name = self.translate_name();
        let file_names = name.split(", ").map(|path| {
            let file_name = Path::new(path).file_name();
            file_name.map_or("cases".into(), |name| name.to_string_lossy())
        });
        escape_control_characters(&Vec::from_iter(file_names).join(", "))
    }
}

impl fmt::Display for SuiteLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({}",
            escape_control_characters(&self.translate_name()),
            self.problem
        )?;
        if self.other_problem_file_count > 0 {
            let files = format_count(self.other_problem_file_count, "file");
            write!(f, "; {files} for another problem left out")?;
        }
        f.write_str(")")
    }
}

impl GroupConfig {
    /// Returns the name, escaped and shortened for display.
    pub fn format_title(&self) -> String {
        escape_control_characters(&truncate_middle(&self.name, MAX_TITLE_CHARACTERS))
    }
}

impl Group {
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        self.cases.iter().map(|case| case.instance)
    }

    /// Returns a digest of the group's cases, its configuration and the contents of its problem.
    pub fn compute_digest(&self) -> Result<String> {
        hash_json(&(self, &self.config.rules.problem.digest))
    }

    /// Returns the file and line of case `index`. Each call parses the file again.
    pub fn locate_case(&self, index: usize) -> Option<(&Path, usize)> {
        let document = self.document.as_ref()?;
        let (line, _) =
            document.find_position(&[YamlPathSegment::Key("cases"), YamlPathSegment::Index(index)]);
        Some((&document.path, line))
    }
}

/// Returns the JSON Schema of a case file.
pub fn generate_schema() -> String {
    crate::yaml::generate_schema::<format::CaseFile>()
}
