//! A source file that is built with a submission, and calls it.

use crate::error::Result;
use crate::hint::HintRule;
use crate::yaml::{NormalizedKeys, YamlDocument, YamlPathSegment};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// A driver, with the settings in its front matter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Driver {
    /// The file name, without a directory.
    pub name: String,
    pub text: String,
    /// Parsed from `text`.
    #[serde(skip)]
    pub settings: DriverSettings,
}

/// The YAML in a driver's opening comment. `docs/drivers.md` describes each field.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, expecting = "a driver's settings: keys such as `calls:`")]
pub struct DriverSettings {
    pub calls: Option<String>,
    pub prelude: String,
    pub library: Option<NormalizedKeys<DriverLibrary>>,
    pub hints: Vec<NormalizedKeys<HintRule>>,
    /// The text of each file that students start from, by file name.
    pub starter: BTreeMap<String, String>,
}

/// A jar that the course provides.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DriverLibrary {
    pub file: String,
    /// The packages and classes whose use shows that a program needs the jar.
    pub names: Vec<String>,
}

impl Driver {
    /// Creates the driver with the source `text`. `path` gives its name, and appears in errors.
    pub fn new(path: &Path, text: String) -> Result<Driver> {
        let mut settings = DriverSettings::default();
        if let Some(yaml) = extract_front_matter(&text) {
            let document = YamlDocument::new(path, &yaml);
            settings = document.parse::<NormalizedKeys<DriverSettings>>()?.0;
            let mut patterns = settings
                .hints
                .iter()
                .flat_map(|hint| hint.0.iter_patterns());
            if let Some(error) = patterns.find_map(|pattern| pattern.describe_error()) {
                return Err(document.create_error_at(
                    &[YamlPathSegment::Key("hints")],
                    &format!("a hint {error}"),
                ));
            }
            let mut names = settings.starter.keys();
            if let Some(name) = names.find(|name| name.starts_with('.') || name.contains('/')) {
                let cause =
                    format!("starter file name {name:?} must not start with `.` or contain `/`");
                return Err(document.create_error_at(&[YamlPathSegment::Key("starter")], &cause));
            }
        }
        let name = crate::text::decode_file_name(path.file_name().unwrap_or(path.as_os_str()));
        Ok(Driver {
            name,
            text,
            settings,
        })
    }
}

/// Returns the comment lines after an opening `---`, each at its original line and column.
fn extract_front_matter(text: &str) -> Option<String> {
    let mut lines = text.lines();
    let comment_marker = lines.next()?.trim_end().strip_suffix("---")?.trim_end();
    let indent = " ".repeat(comment_marker.len());
    let yaml = lines
        .map_while(|line| line.strip_prefix(comment_marker))
        .map(|line| format!("\n{indent}{line}"));
    ["#", "//"]
        .contains(&comment_marker)
        .then(|| yaml.collect::<String>() + "\n")
}
