//! Searches one listing for candidates: sources, executables, scripts, jars and notebooks.

use super::candidate::{Candidate, CandidateAssembler};
use super::driver::DriverBinding;
use super::entry_points::{CodeFile, SourceKind, filter_by_entry, find_entry_points};
use super::file_type::{FileType, Shebang, detect_file_type};
use super::listing::{FileListing, ListedFile};
use super::project_tree::get_parent;
use super::source_reader::{PendingSource, find_headers, find_sources, read_code_files};
use super::{
    BuildFailure, Discovery, DiscoveryRequest, NoProgramReason, PrebuiltProgram, PrepareError,
    Submission, SubmissionFinder,
};
use judge_core::error::Result;
use judge_core::problem::Problem;
use judge_core::text::message;
use std::collections::{HashMap, HashSet};

/// Each candidate costs a build and a smoke test.
const MAX_CANDIDATES: usize = 12;
/// Up to this many entry points are analyzed, since auxiliary ones can be dropped afterwards.
const MAX_ENTRY_POINTS: usize = 64;

#[derive(Clone, Copy)]
pub struct CandidateSearch<'a> {
    pub finder: &'a SubmissionFinder,
    pub listing: &'a FileListing,
    pub request: DiscoveryRequest<'a>,
    pub problem: Problem,
}

impl<'a> CandidateSearch<'a> {
    /// Searches the whole listing. Sources take precedence over executables and scripts, and those
    /// over notebooks and text files.
    pub fn search_directory(&self) -> Result<Discovery, PrepareError> {
        let sources = find_sources(&self.listing.files, self.finder.get_languages()?)?;
        let eligible_kinds: Vec<_> = sources
            .iter()
            .filter(|source| self.request.matches_entry(&source.name))
            .map(|source| source.kind)
            .collect();
        if eligible_kinds.contains(&SourceKind::Source) {
            let scripts = self.find_scripts(&sources)?;
            return Ok(match self.search_sources(sources, self.request.entry)? {
                Discovery::Candidates(mut candidates) => {
                    candidates.extend(scripts);
                    deduplicate_candidates(candidates)?
                }
                discovery => discovery,
            });
        }

        let mut programs = self.filter_by_type(FileType::is_runnable);
        if !programs
            .iter()
            .any(|file| self.request.matches_entry(&file.name))
        {
            if !eligible_kinds.is_empty() {
                return self.search_sources(sources, self.request.entry);
            }
            let foreign =
                self.filter_by_type(|kind| matches!(kind, FileType::ForeignExecutable(_)));
            programs.extend(foreign.first());
        }
        let (eligible, mut others): (Vec<_>, Vec<_>) = programs
            .into_iter()
            .partition(|file| self.request.matches_entry(&file.name));
        others.extend(sources.iter().map(|source| source.file));
        match self.search_prebuilt(&eligible)? {
            Some(discovery) => Ok(discovery),
            None => Ok(Discovery::NoProgram(self.explain_no_program(&others))),
        }
    }

    /// Searches executables, scripts and jars. Returns `None` if `files` yield no candidate.
    fn search_prebuilt(&self, files: &[&'a ListedFile]) -> Result<Option<Discovery>, PrepareError> {
        if files.len() > MAX_ENTRY_POINTS {
            return Ok(Some(Discovery::TooMany(list_names(files.iter().copied()))));
        }
        let mut candidates = Vec::new();
        for file in files {
            match self.search_file(file) {
                Ok(Discovery::Candidates(found)) => candidates.extend(found),
                outcome => return outcome.map(Some),
            }
        }
        match candidates.is_empty() {
            true => Ok(None),
            false => Ok(Some(deduplicate_candidates(candidates)?)),
        }
    }

    /// `other_programs` are those that the requested entry excludes.
    fn explain_no_program(&self, other_programs: &[&ListedFile]) -> NoProgramReason {
        match self.request.entry {
            Some(entry) if !other_programs.is_empty() => NoProgramReason::UnknownEntry {
                entry: entry.to_owned(),
                candidates: list_names(other_programs.iter().copied()),
            },
            _ if self.listing.files.is_empty() => NoProgramReason::Empty,
            _ => NoProgramReason::OnlyOtherFiles(list_names(&self.listing.files)),
        }
    }

    /// Returns the scripts beside `sources` as auxiliary candidates. Most such scripts only build
    /// or launch the sources, and so fail the smoke test.
    fn find_scripts(&self, sources: &[PendingSource<'_>]) -> Result<Vec<Candidate>> {
        let source_names: HashSet<_> = sources.iter().map(|source| &source.file.name).collect();
        let scripts = (self.listing.files.iter())
            .filter(|file| !source_names.contains(&file.name))
            .filter(|file| self.request.matches_entry(&file.name))
            .filter(|file| matches!(detect_file_type(&file.path), Ok(FileType::Script { .. })));
        let mut candidates = Vec::new();
        for script in scripts.take(MAX_ENTRY_POINTS) {
            match self.search_file(script) {
                Ok(Discovery::Candidates(found)) => candidates.extend(found),
                Err(PrepareError::Judge(error)) => return Err(error),
                _ => {}
            }
        }
        // An executable beside its sources may be stale, so a script must not launch it. A script
        // that cannot start is a launcher with Windows line endings.
        candidates.retain(|script| !script.judged_files.iter().any(is_executable));
        candidates.retain(|script| {
            !matches!(
                &script.submission,
                Submission::Prebuilt(PrebuiltProgram {
                    shebang: Some(Err(_)),
                    ..
                })
            )
        });
        for script in &mut candidates {
            script.traits.is_auxiliary = true;
        }
        Ok(candidates)
    }

    /// Treats `file` as the program, whatever its type.
    pub fn search_file(&self, file: &'a ListedFile) -> Result<Discovery, PrepareError> {
        let assembler = self.create_assembler();
        let file_type = detect_file_type(&file.path)?;
        if let FileType::Executable = file_type {
            let candidate = assembler.assemble_prebuilt(file, None)?;
            return Ok(Discovery::Candidates(vec![candidate]));
        } else if let FileType::ForeignExecutable(system) = file_type {
            let message = message!("build-foreign-program", file = &*file.name, system = system);
            return Err(BuildFailure::compile_error(message).into());
        }
        let languages = self.finder.get_languages()?;
        let mut sources = find_sources(std::slice::from_ref(file), languages)?;
        if let Some(source) = sources.first_mut() {
            // A file that was named explicitly is a program even if it is a `.txt`.
            if source.kind == SourceKind::PlainText {
                source.kind = SourceKind::Source;
            }
            return self.search_sources(sources, None);
        }
        let candidate = match (file_type, languages.find_by_id("java")) {
            (FileType::RunnableJar { main_class }, Some(java)) => {
                assembler.assemble_jar(file, main_class, java)?
            }
            (FileType::Script { first_line }, _) => {
                let shebang = Shebang::parse(&file.name, &first_line);
                if let Ok(shebang) = &shebang
                    && let Some(language) = languages.find_by_interpreter(&shebang.interpreter)
                {
                    let source = PendingSource::new(file, language, SourceKind::Source);
                    return self.search_sources(vec![source], None);
                }
                assembler.assemble_prebuilt(file, Some(shebang))?
            }
            _ => {
                let extensions = languages
                    .0
                    .iter()
                    .filter_map(|language| language.extensions.first());
                let extensions = extensions
                    .map(|extension| format!(".{extension}"))
                    .collect();
                return Ok(Discovery::NoProgram(NoProgramReason::NotAProgram {
                    extensions,
                }));
            }
        };
        Ok(Discovery::Candidates(vec![candidate]))
    }

    /// Returns a candidate for each entry point among `sources` that matches `requested_entry`.
    fn search_sources(
        &self,
        mut sources: Vec<PendingSource<'a>>,
        requested_entry: Option<&str>,
    ) -> Result<Discovery, PrepareError> {
        sources.extend(find_headers(&self.listing.files, &sources));
        let files = match read_code_files(&sources, self.request.encoding)? {
            Ok(files) => files,
            Err(reason) => return Ok(Discovery::NoProgram(reason)),
        };
        let drivers: HashMap<_, _> = (self.finder.get_languages()?.0.iter())
            .filter_map(|language| {
                Some((&language.id, DriverBinding::find(self.problem, language)?))
            })
            .collect();
        let mut entry_points = find_entry_points(&files, |file| {
            let driver = drivers.get(&file.language.id);
            driver.is_some_and(|driver| driver.calls_into(file))
        });
        // The modules that a driver imports by name are one program, whichever is its entry point.
        let mut directories = HashSet::new();
        entry_points.retain(|file| {
            let is_imported = drivers
                .get(&file.language.id)
                .is_some_and(|driver| driver.imports_by_name(file));
            !is_imported || directories.insert(get_parent(file.get_name()))
        });
        let entries = select_entries(&files, &entry_points, requested_entry);
        if entries.len() > MAX_ENTRY_POINTS {
            let names = entries.iter().map(|file| file.get_name().to_owned());
            return Ok(Discovery::TooMany(names.collect()));
        }
        let assembler = self.create_assembler();
        let candidates = entries.into_iter().map(|entry| {
            let driver = drivers.get(&entry.language.id);
            assembler.assemble_sources(entry, &files, &entry_points, driver)
        });
        Ok(deduplicate_candidates(candidates.collect::<Result<_>>()?)?)
    }

    fn filter_by_type(&self, predicate: fn(&FileType) -> bool) -> Vec<&'a ListedFile> {
        (self.listing.files.iter())
            .filter(|file| detect_file_type(&file.path).is_ok_and(|kind| predicate(&kind)))
            .collect()
    }

    fn create_assembler(&self) -> CandidateAssembler<'a> {
        CandidateAssembler {
            finder: self.finder,
            listing: self.listing,
        }
    }
}

/// Returns the `entry_points` that match `requested_entry`, the most conventional name first, so
/// that deduplication keeps the copy that the student would name.
fn select_entries<'a>(
    files: &'a [CodeFile],
    entry_points: &[&'a CodeFile],
    requested_entry: Option<&str>,
) -> Vec<&'a CodeFile> {
    let mut entries = entry_points.to_vec();
    if let Some(requested) = requested_entry {
        entries = filter_by_entry(requested, entries, CodeFile::get_name);
        if entries.is_empty() {
            // The instructor's choice overrides the language's patterns.
            entries = filter_by_entry(requested, files, CodeFile::get_name);
        }
    }
    entries.sort_by_key(|file| {
        let depth = file.get_name().matches('/').count();
        (file.kind, !file.is_named_main(), depth)
    });
    entries
}

/// Keeps the first of each set of byte-identical `candidates`, and applies [`MAX_CANDIDATES`].
pub fn deduplicate_candidates(mut candidates: Vec<Candidate>) -> Result<Discovery> {
    if candidates.len() > 1 {
        let mut digests = HashSet::new();
        for candidate in std::mem::take(&mut candidates) {
            if digests.insert(candidate.submission.compute_content_digest()?) {
                candidates.push(candidate);
            }
        }
    }
    if candidates.len() > MAX_CANDIDATES {
        let entries = candidates
            .iter()
            .map(|candidate| candidate.entry.clone())
            .collect();
        candidates.retain(|candidate| !candidate.traits.is_auxiliary);
        if !(1..=MAX_CANDIDATES).contains(&candidates.len()) {
            return Ok(Discovery::TooMany(entries));
        }
    }
    Ok(Discovery::Candidates(candidates))
}

fn is_executable(file: &ListedFile) -> bool {
    matches!(detect_file_type(&file.path), Ok(FileType::Executable))
}

fn list_names<'a>(files: impl IntoIterator<Item = &'a ListedFile>) -> Vec<String> {
    files.into_iter().map(|file| file.name.clone()).collect()
}
