//! Evidence that the judge's own setup, and not the program, may have caused a failure.

use crate::text::{Message, message};
use serde::{Deserialize, Serialize};

/// A way in which the judge differs from the author's machine, and that may explain why a
/// submission passes no non-trivial case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SetupIssue {
    /// The program uses a feature of the `required` version, such as `Java 21`.
    NewerLanguageVersion {
        required: Message,
        installed: String,
    },
    /// The submitted `file` is in a `language` that the judge cannot build.
    UnsupportedLanguage { language: String, file: String },
    /// The submission has a build `file`, such as a `Makefile`, which the judge does not run.
    IgnoredBuildFile { file: String },
    /// The sandbox denied the operation that `access` describes.
    DeniedAccess { access: Message },
    /// A source, or a data file if `file` is `None`, may have been read in the wrong encoding.
    FailedDecoding { file: Option<String> },
}

impl SetupIssue {
    /// Returns a sentence that states the issue.
    pub fn describe(&self) -> Message {
        match self {
            SetupIssue::NewerLanguageVersion {
                required,
                installed,
            } => {
                message!(
                    "build-setup-version",
                    required = required,
                    installed = installed
                )
            }
            SetupIssue::UnsupportedLanguage { language, file } => {
                message!("build-setup-language", language = language, file = file)
            }
            SetupIssue::IgnoredBuildFile { file } => {
                message!("build-setup-build-file", file = file)
            }
            SetupIssue::DeniedAccess { access } => message!("build-setup-denied", access = access),
            SetupIssue::FailedDecoding { file: Some(file) } => {
                message!("build-setup-source-encoding", file = file)
            }
            SetupIssue::FailedDecoding { file: None } => message!("build-setup-data-encoding"),
        }
    }
}
