//! Copies of the instructor's files that `judge run` needs on a student's machine.

use super::Handout;
use judge_core::error::{ErrorContext, Result};
use judge_core::files;
use judge_core::problem::Problem;
use judge_core::yaml::{RawValue, YamlDocument, normalize_key};
use judge_runner::options::JudgeOptions;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The judge ignores hidden directories in a submission, so it never takes a driver in this one
/// for the student's program.
const SUPPORT_DIRECTORY: &str = ".autograder";
const MAX_FILE_MIB: u64 = 64;

impl Handout {
    /// Adds a copy of `problem` with its drivers and checker, unless it is built in. Returns the
    /// value of `problem:` for the case files.
    pub(super) fn add_problem(&mut self, problem: Problem) -> Result<String> {
        let Some(path) = &problem.path else {
            return Ok(problem.name().to_owned());
        };
        let directory = path.parent().unwrap_or(Path::new(""));
        let mut document = YamlDocument::new(path, &problem.yaml).parse_raw()?;
        self.relocate_references(&mut document, directory)?;
        let text = format!("{document}\n");
        let copy_path = format!("{SUPPORT_DIRECTORY}/{}.yaml", problem.name());
        self.add_file(&copy_path, text);
        Ok(format!("../{copy_path}"))
    }

    /// Copies the files that the problem or part `mapping` names, relative to `directory`, and
    /// makes it name the copies.
    fn relocate_references(&mut self, mapping: &mut RawValue, directory: &Path) -> Result<()> {
        let RawValue::Mapping(entries) = mapping else {
            return Ok(());
        };
        for (key, value) in entries {
            match (&*normalize_key(key), value) {
                ("parts", RawValue::Sequence(parts)) => {
                    for part in parts {
                        self.relocate_references(part, directory)?;
                    }
                }
                ("drivers", value) => self.relocate_files(value, directory)?,
                ("checker", value) => {
                    self.warnings.insert(
                        "The package contains your checker, which students can read.".to_owned(),
                    );
                    self.relocate_files(value, directory)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Copies each file that `value` names, and makes `value` name the copy. A name without a file
    /// in `directory` is that of a built-in driver, and is kept.
    fn relocate_files(&mut self, value: &mut RawValue, directory: &Path) -> Result<()> {
        match value {
            RawValue::Text(name) if directory.join(&name).is_file() => {
                *name = self
                    .copy_support_path(&directory.join(&name))?
                    .to_string_lossy()
                    .into_owned();
            }
            RawValue::Sequence(items) => {
                for item in items {
                    self.relocate_files(item, directory)?;
                }
            }
            RawValue::Mapping(entries) => {
                for (_, item) in entries {
                    self.relocate_files(item, directory)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Copies the language file and the included files of `options`. Returns the flags that name
    /// the copies.
    pub(super) fn add_host_files(&mut self, options: &JudgeOptions) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        for (flag, paths) in [
            ("--languages", options.languages.as_slice()),
            ("--include", &options.include),
        ] {
            for path in paths {
                let copy_path = Path::new(SUPPORT_DIRECTORY).join(self.copy_support_path(path)?);
                flags.extend([flag.to_owned(), copy_path.to_string_lossy().into_owned()]);
            }
        }
        Ok(flags)
    }

    /// Copies the file or directory `path`, and returns the copy's path in the support directory.
    /// Each source directory maps to a hash of its path, which separates files of the same name.
    fn copy_support_path(&mut self, path: &Path) -> Result<PathBuf> {
        let source = files::resolve_path(path);
        let hash = files::hash_bytes(source.with_file_name("").as_os_str().as_encoded_bytes());
        let copy_path = Path::new(&hash[..8]).join(source.file_name().unwrap_or_default());
        for entry in WalkDir::new(&source).follow_links(true) {
            let entry = entry.or_user_error("read", path)?;
            if entry.file_type().is_file() {
                let mut target = Path::new(SUPPORT_DIRECTORY).join(&copy_path);
                target.extend(entry.path().strip_prefix(&source).into_iter().flatten());
                self.add_file(target, files::read(entry.path(), MAX_FILE_MIB)?);
            }
        }
        Ok(copy_path)
    }
}
