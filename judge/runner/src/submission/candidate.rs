//! Assembles one candidate from its sources, its data files, the included files and the driver.

use super::data_files::{ProjectFile, select_data_files};
use super::driver::DriverBinding;
use super::entry_points::{CodeFile, SourceKind};
use super::file_roles::FileRoles;
use super::file_type::Shebang;
use super::language::{Language, SourceLayout};
use super::listing::{FileListing, ListedFile};
use super::project_tree::{get_parent, join_path};
use super::source_reader::{PendingSource, read_code_files};
use super::{
    BuildFailure, MAX_EXECUTABLE_MIB, PrebuiltProgram, SourceSet, Submission, SubmissionFinder,
};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files;
use std::collections::HashSet;
use std::sync::Arc;

/// One of the programs in a submission, of which one is selected for judging.
pub struct Candidate {
    /// The name of the file that starts the program.
    pub entry: String,
    pub submission: Submission,
    /// The submitted files that make up the program.
    pub judged_files: Vec<ListedFile>,
    /// The names of all other submitted files.
    pub unused_files: Vec<String>,
    /// The names of the instructor's driver and included sources that the program depends on.
    pub instructor_files: Vec<String>,
    pub traits: CandidateTraits,
}

/// What static analysis reveals about a candidate.
#[derive(Clone, Default)]
pub struct CandidateTraits {
    /// It does not appear to read a board and is not named `main`, like a plot or a unit test.
    pub is_auxiliary: bool,
    /// It is a test or a notebook, which may exist only to demonstrate another file.
    pub is_demo: bool,
    /// It is a text file that looks like code, and may be a report that quotes some.
    pub is_plain_text: bool,
    /// The names of the files that its entry point uses, directly or indirectly.
    pub dependencies: Vec<String>,
}

/// Assembles the candidates of one listing.
pub struct CandidateAssembler<'a> {
    pub finder: &'a SubmissionFinder,
    pub listing: &'a FileListing,
}

impl CandidateAssembler<'_> {
    /// Assembles the program that starts at `entry`, which is one of the `entry_points` of `files`.
    pub fn assemble_sources(
        &self,
        entry: &CodeFile,
        files: &[CodeFile],
        entry_points: &[&CodeFile],
        driver: Option<&DriverBinding>,
    ) -> Result<Candidate> {
        let (language, entry_name) = (&entry.language, entry.get_name());
        let included = self.place_included_files(entry_name);
        let mut files = files.to_vec();
        files.retain(|file| !contains_name(&included, file.get_name()));
        files.extend(read_included_sources(&included, language)?);
        let mut root = entry.clone();
        if let Some(driver) = driver
            && (language.layout == SourceLayout::Java || driver.imports_by_name(entry))
        {
            root.referenced_names
                .extend(driver.referenced_names.iter().cloned());
        }
        let roles = FileRoles::assign(&root, &files, entry_points);

        let mut sources = SourceSet::new(&roles);
        let code_names: HashSet<_> = roles.judged.iter().map(|file| &*file.origin).collect();
        let source_files = roles.judged.iter().chain(&roles.available);
        let source_names = source_files.map(|file| &*file.origin).collect();
        let data_files = self.list_data_files(&included, &source_names)?;
        if !data_files.is_empty() {
            let text: String = roles
                .judged
                .iter()
                .map(|file| file.source.get_text())
                .collect();
            let has_classpath = language.layout == SourceLayout::Java;
            sources.data = select_data_files(&data_files, entry_name, &text, has_classpath)?;
        }
        let languages = self.finder.get_languages()?;
        sources.fallback_language = languages.find_alternative(language, entry_name).cloned();
        if let Some(driver) = driver {
            driver.add_to(&mut sources, entry, &included);
        }

        let is_driven = driver.is_some_and(|driver| driver.applies_to(entry));
        let dependencies = roles.used[1..]
            .iter()
            .map(|file| file.get_name().to_owned());
        let traits = CandidateTraits {
            is_auxiliary: !(is_driven || roles.reads_input() || entry.is_named_main()),
            is_demo: entry.is_demo(),
            is_plain_text: entry.kind == SourceKind::PlainText,
            dependencies: dependencies.collect(),
        };
        let needs_driver = is_driven || !roles.reads_input();
        let custom_driver = driver.filter(|driver| driver.is_custom && needs_driver);
        Ok(Candidate {
            instructor_files: self.list_instructor_files(&roles, custom_driver),
            traits,
            ..self.create_candidate(entry_name, code_names, Submission::Sources(sources))
        })
    }

    pub fn assemble_jar(
        &self,
        jar: &ListedFile,
        main_class: String,
        java: &Arc<Language>,
    ) -> Result<Candidate> {
        let mut sources = SourceSet::from_jar(ProjectFile::read(jar, true)?, main_class, java);
        let (code_names, included) = (
            HashSet::from([&*jar.name]),
            self.place_included_files(&jar.name),
        );
        let data_files = self.list_data_files(&included, &code_names)?;
        sources
            .data
            .extend(select_data_files(&data_files, &jar.name, "", true)?);
        Ok(self.create_candidate(&jar.name, code_names, Submission::Sources(sources)))
    }

    /// Assembles an executable, or a script if it has a `shebang`.
    pub fn assemble_prebuilt(
        &self,
        file: &ListedFile,
        shebang: Option<Result<Shebang, BuildFailure>>,
    ) -> Result<Candidate> {
        let mut program = PrebuiltProgram {
            name: file.name.clone(),
            path: std::path::absolute(&file.path).or_user_error("find", &file.path)?,
            shebang,
            data: Vec::new(),
        };
        let (code_names, included) = (
            HashSet::from([&*file.name]),
            self.place_included_files(&file.name),
        );
        let data_files = self.list_data_files(&included, &code_names)?;
        if !data_files.is_empty() {
            let bytes = files::read(&file.path, MAX_EXECUTABLE_MIB)?;
            let text = String::from_utf8_lossy(&bytes);
            program.data = select_data_files(&data_files, &file.name, &text, false)?;
        }
        Ok(self.create_candidate(&file.name, code_names, Submission::Prebuilt(program)))
    }

    /// `code_names` are the files that hold the program's code.
    fn create_candidate(
        &self,
        entry: &str,
        code_names: HashSet<&str>,
        submission: Submission,
    ) -> Candidate {
        let data_files = submission
            .get_data_files()
            .iter()
            .filter(|file| file.is_referenced);
        let mut names = code_names;
        names.extend(data_files.map(|file| &*file.name));
        let included = self.place_included_files(entry);
        let judged_files: Vec<_> = (self.listing.files.iter())
            .filter(|file| names.contains(&*file.name) && !contains_name(&included, &file.name))
            .cloned()
            .collect();
        Candidate {
            entry: entry.to_owned(),
            unused_files: self.listing.list_unused(&judged_files),
            judged_files,
            instructor_files: Vec::new(),
            submission,
            traits: CandidateTraits::default(),
        }
    }

    /// Returns the included files, named as if they were beside `entry`. They replace submitted
    /// files of the same name, except for `entry` itself.
    fn place_included_files(&self, entry: &str) -> Vec<ListedFile> {
        let placed = self.finder.included_files.iter().map(|file| ListedFile {
            name: join_path(get_parent(entry), &file.name),
            path: file.path.clone(),
        });
        placed.filter(|file| file.name != entry).collect()
    }

    fn list_instructor_files(
        &self,
        roles: &FileRoles<'_>,
        custom_driver: Option<&DriverBinding>,
    ) -> Vec<String> {
        let entry = roles.compiled[0].get_name();
        let included_names = self.finder.included_files.iter().map(|file| &file.name);
        let used_names = included_names.filter(|name| {
            let placed_name = join_path(get_parent(entry), name);
            roles.used.iter().any(|file| file.get_name() == placed_name)
        });
        let driver_name = custom_driver.map(|binding| &binding.driver.name);
        driver_name.into_iter().chain(used_names).cloned().collect()
    }

    /// Returns the `included` and submitted files, other than `source_names`, that are not code.
    fn list_data_files<'f>(
        &'f self,
        included: &'f [ListedFile],
        source_names: &HashSet<&str>,
    ) -> Result<Vec<&'f ListedFile>> {
        let submitted = self
            .listing
            .files
            .iter()
            .filter(|file| !contains_name(included, &file.name));
        let mut files = Vec::new();
        for file in included.iter().chain(submitted) {
            if !source_names.contains(&*file.name)
                && self
                    .finder
                    .get_languages()?
                    .find_by_file_name(&file.name)
                    .is_none()
            {
                files.push(file);
            }
        }
        Ok(files)
    }
}

fn contains_name(files: &[ListedFile], name: &str) -> bool {
    files.iter().any(|file| file.name == name)
}

/// Reads the `included` files that are sources or headers in `language`.
fn read_included_sources(
    included: &[ListedFile],
    language: &Arc<Language>,
) -> Result<Vec<CodeFile>> {
    let mut pending = Vec::new();
    for file in included {
        if language.matches_extension(&file.name) {
            pending.push(PendingSource::new(file, language, SourceKind::Source));
        } else if language.is_support_file(&file.name) {
            pending.push(PendingSource::new(file, language, SourceKind::Header));
        }
    }
    read_code_files(&pending, None)?.map_err(|reason| JudgeError::InvalidSetting {
        name: "--include",
        cause: reason.to_string(),
    })
}
