//! The public interface to discovery: from a path to the programs that it could mean.

use super::candidate::Candidate;
use super::entry_points::filter_by_entry;
use super::language_registry::{LanguageRegistry, LazyLanguageRegistry};
use super::listing::{FileListing, ListedFile, MAX_ENTRIES, list_included_files};
use super::search::CandidateSearch;
use super::source_reader::{MAX_SOURCE_FILES, MAX_SOURCE_MIB};
use super::{PrepareError, patches};
use encoding_rs::Encoding;
use judge_core::error::{ErrorContext, Result};
use judge_core::problem::Problem;
use judge_core::text::{decode_file_name, escape_control_characters, translate};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The number of names after which [`format_name_list`] abbreviates.
const MAX_LISTED_NAMES: usize = 6;

/// Finds the candidate programs in a submission. It reads files, and builds and runs nothing.
pub struct SubmissionFinder {
    languages: Arc<LazyLanguageRegistry>,
    /// The instructor's files from `--include`, which are added to every submission.
    pub(super) included_files: Vec<ListedFile>,
}

/// The path to search for a program, with the constraints on that search.
#[derive(Clone, Copy)]
pub struct DiscoveryRequest<'a> {
    /// A file or a directory.
    pub path: &'a Path,
    /// The instructor's choice of program: its file, or a directory that contains it.
    pub entry: Option<&'a str>,
    /// The encoding of sources that are not Unicode. `None` detects it from this submission alone.
    pub encoding: Option<&'static Encoding>,
    /// Files that no program may read even if they are below `path`, such as case files.
    pub excluded_paths: &'a [&'a Path],
}

/// The result of [`SubmissionFinder::find_candidates`].
pub enum Discovery {
    /// At least one candidate, with no duplicates.
    Candidates(Vec<Candidate>),
    /// The entry points, of which there are too many to smoke-test.
    TooMany(Vec<String>),
    NoProgram(NoProgramReason),
}

/// The reason why a submission has no program to judge.
#[derive(Clone, Debug)]
pub enum NoProgramReason {
    /// The directory has no files.
    Empty,
    /// None of the directory's files, which are listed, is a program.
    OnlyOtherFiles(Vec<String>),
    /// The file is no executable or script, and has none of the source `extensions`.
    NotAProgram {
        extensions: Vec<String>,
    },
    /// The path is a device, a pipe or a socket.
    NotAFile,
    TooManyFiles,
    /// With `file`, the sources exceed their size or count limit.
    TooLarge {
        file: String,
    },
    /// The requested `entry` matches none of the `candidates`.
    UnknownEntry {
        entry: String,
        candidates: Vec<String>,
    },
}

impl SubmissionFinder {
    pub(super) fn new(
        languages: Arc<LazyLanguageRegistry>,
        include: &[PathBuf],
    ) -> Result<SubmissionFinder> {
        Ok(SubmissionFinder {
            languages,
            included_files: list_included_files(include)?,
        })
    }

    pub(super) fn get_languages(&self) -> Result<&LanguageRegistry> {
        self.languages.get()
    }

    /// Returns whether a file called `name` is a source or a header in some language.
    pub fn is_source(&self, name: impl AsRef<Path>) -> bool {
        let mut languages = self
            .get_languages()
            .into_iter()
            .flat_map(|registry| &registry.0);
        languages
            .any(|language| language.matches_extension(&name) || language.is_support_file(&name))
    }

    /// Lists the programs at `request.path`, each joined to the driver of `problem` if it has one.
    pub fn find_candidates(
        &self,
        request: &DiscoveryRequest<'_>,
        problem: Problem,
    ) -> Result<Discovery, PrepareError> {
        let path = request.path;
        let metadata = path.metadata().or_user_error("read", path)?;
        let listing = if metadata.is_file() {
            FileListing::from_file(ListedFile {
                name: decode_file_name(path.file_name().unwrap_or(path.as_os_str())),
                path: path.to_owned(),
            })
        } else if metadata.is_dir() {
            match FileListing::from_directory(path, request.excluded_paths)? {
                Ok(listing) => listing,
                Err(reason) => return Ok(Discovery::NoProgram(reason)),
            }
        } else {
            return Ok(Discovery::NoProgram(NoProgramReason::NotAFile));
        };
        let search = CandidateSearch {
            finder: self,
            listing: &listing,
            request: *request,
            problem,
        };
        match metadata.is_file() {
            true => search.search_file(&listing.files[0]),
            false => patches::search_with_patches(search),
        }
    }
}

impl<'a> DiscoveryRequest<'a> {
    pub fn for_path(path: &'a Path) -> DiscoveryRequest<'a> {
        DiscoveryRequest {
            path,
            entry: None,
            encoding: None,
            excluded_paths: &[],
        }
    }

    /// Returns whether the file `name` may be the entry point.
    pub(super) fn matches_entry(&self, name: &str) -> bool {
        self.entry
            .is_none_or(|entry| !filter_by_entry(entry, [&name], |name| name).is_empty())
    }
}

impl fmt::Display for NoProgramReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            NoProgramReason::Empty => translate!("build-no-files"),
            NoProgramReason::OnlyOtherFiles(names) => {
                translate!("build-only-other-files", files = format_name_list(names))
            }
            NoProgramReason::NotAProgram { extensions } => {
                translate!("build-not-a-program", extensions = extensions.join(" "))
            }
            NoProgramReason::NotAFile => translate!("build-not-a-file"),
            NoProgramReason::TooManyFiles => {
                translate!("build-too-many-files", files = MAX_ENTRIES)
            }
            NoProgramReason::TooLarge { file } => translate!(
                "build-sources-too-large",
                file = escape_control_characters(file),
                mib = MAX_SOURCE_MIB,
                files = MAX_SOURCE_FILES
            ),
            NoProgramReason::UnknownEntry { entry, candidates } => translate!(
                "build-unknown-entry",
                entry = escape_control_characters(entry),
                programs = format_name_list(candidates)
            ),
        })
    }
}

/// Joins the first few `names` with commas, with control characters escaped.
pub fn format_name_list(names: &[String]) -> String {
    let listed = names.iter().take(MAX_LISTED_NAMES);
    let mut items: Vec<_> = listed.map(|name| escape_control_characters(name)).collect();
    if names.len() > MAX_LISTED_NAMES {
        items.push("…".to_owned());
    }
    items.join(", ")
}
