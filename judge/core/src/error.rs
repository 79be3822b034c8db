//! Errors that stop a command. A submission's failure is a verdict, never one of these.

use crate::text::{escape_control_characters, truncate_middle};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::error::Error;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The source of an error, which determines the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorOrigin {
    /// The arguments or the input files are invalid: exit code 2.
    User,
    /// The judge or its host failed: exit code 3.
    Host,
}

/// An error that stops a command.
#[derive(Clone, Debug, thiserror::Error)]
pub enum JudgeError {
    /// `action` failed on `path`.
    #[error("cannot {action} {}: {cause}", escape_control_characters(&path.to_string_lossy()))]
    PathOperation {
        origin: ErrorOrigin,
        action: String,
        path: PathBuf,
        cause: String,
    },
    /// An input file has an error at a known position.
    #[error("{0}")]
    InvalidFile(Box<SourceError>),
    /// The flag or environment variable `name` has an invalid value.
    #[error("{name}: {cause}")]
    InvalidSetting { name: &'static str, cause: String },
    /// The submission at `path` holds no program, or several. `cause` may be shown to its author.
    #[error("cannot judge {path}: {cause}")]
    NoProgram { path: String, cause: String },
    #[error("{0}{advice}", advice = get_sandbox_advice(.0))]
    Sandbox(Arc<sandbox::SandboxError>),
    /// A case got the verdict `JE`.
    #[error("{cause}")]
    JeVerdict { cause: String },
    /// An error type defined by another module.
    #[error("{error}")]
    Other {
        origin: ErrorOrigin,
        error: Arc<dyn Error + Send + Sync>,
    },
}

pub type Result<T, E = JudgeError> = std::result::Result<T, E>;

impl JudgeError {
    /// Wraps `error` as an error in the arguments or the input files.
    pub fn user(error: impl Error + Send + Sync + 'static) -> JudgeError {
        let (origin, error) = (ErrorOrigin::User, Arc::new(error));
        JudgeError::Other { origin, error }
    }

    /// Wraps `error` as a failure of the judge or its host.
    pub fn host(error: impl Error + Send + Sync + 'static) -> JudgeError {
        let (origin, error) = (ErrorOrigin::Host, Arc::new(error));
        JudgeError::Other { origin, error }
    }

    pub fn is_host_error(&self) -> bool {
        match self {
            JudgeError::PathOperation { origin, .. } | JudgeError::Other { origin, .. } => {
                *origin == ErrorOrigin::Host
            }
            JudgeError::Sandbox(_) | JudgeError::JeVerdict { .. } => true,
            JudgeError::InvalidFile(_)
            | JudgeError::InvalidSetting { .. }
            | JudgeError::NoProgram { .. } => false,
        }
    }
}

impl From<sandbox::SandboxError> for JudgeError {
    fn from(error: sandbox::SandboxError) -> JudgeError {
        JudgeError::Sandbox(Arc::new(error))
    }
}

fn get_sandbox_advice(error: &sandbox::SandboxError) -> &'static str {
    match error {
        sandbox::SandboxError::Unsupported(_) => {
            ". For programs that you trust, --no-sandbox runs them without a sandbox"
        }
        _ => "",
    }
}

/// An error at a position in an input file. It displays with an excerpt of the line.
#[derive(Clone, Debug)]
pub struct SourceError {
    pub path: PathBuf,
    /// 1-based, like `column`.
    pub line: usize,
    pub column: usize,
    /// The text of line `line`.
    pub source_line: String,
    pub message: String,
}

/// A message can quote input of any length. This fits the list of every key of a problem file.
const MAX_MESSAGE_LENGTH: usize = 800;

impl Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.source_line.replace('\t', " ");
        let before: String = source.chars().take(self.column - 1).collect();
        let after: String = source.chars().skip(self.column - 1).take(100).collect();
        let before = escape_control_characters(&truncate_middle(&before, 1000));
        let excerpt = format!("{before}{}", escape_control_characters(after.trim_end()));
        let snippet = Snippet::source(&excerpt)
            .line_start(self.line)
            .path(escape_control_characters(&self.path.to_string_lossy()))
            .annotation(AnnotationKind::Primary.span(before.len()..excerpt.len()));
        let title = Level::ERROR
            .no_name()
            .primary_title(escape_control_characters(&truncate_middle(
                &self.message,
                MAX_MESSAGE_LENGTH,
            )));
        f.write_str(&Renderer::plain().render(&[title.element(snippet)]))
    }
}

/// Converts an error into [`JudgeError::PathOperation`], adding the failed `action`, its `path` and
/// the [`ErrorOrigin`].
pub trait ErrorContext<T>: Sized {
    fn with_context(self, origin: ErrorOrigin, action: &str, path: &Path) -> Result<T>;

    fn or_user_error(self, action: &str, path: &Path) -> Result<T> {
        self.with_context(ErrorOrigin::User, action, path)
    }

    fn or_host_error(self, action: &str, path: &Path) -> Result<T> {
        self.with_context(ErrorOrigin::Host, action, path)
    }
}

impl<T, E: Display> ErrorContext<T> for Result<T, E> {
    fn with_context(self, origin: ErrorOrigin, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| JudgeError::PathOperation {
            origin,
            action: action.to_owned(),
            path: path.to_owned(),
            cause: error.to_string(),
        })
    }
}
