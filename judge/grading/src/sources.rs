//! `sources/SLUG/`: copies of a student's judged files, laid out for MOSS, JPlag and Dolos.

use crate::digest::Digest;
use crate::judged::JudgedTarget;
use crate::store::{OutputDirectory, SOURCES_DIRECTORY, list_tree};
use crate::unpack::ClassUnpacker;
use judge_core::error::{ErrorContext, Result};
use judge_core::files::write_with_parents;
use judge_runner::archive::{UnpackError, UnpackedSubmission};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub struct SourceWriter<'a> {
    pub directory: &'a OutputDirectory,
    pub unpacker: &'a ClassUnpacker<'a>,
    /// True if a person marks some part, and so needs the reports and every other file too.
    pub includes_all_files: bool,
}

impl SourceWriter<'_> {
    /// Makes `sources/SLUG` hold the files of `counted`, and returns its new digest. Nothing is
    /// unpacked if the directory still has `stored_digest`.
    pub fn restore(
        &self,
        slug: &str,
        counted: Option<&JudgedTarget>,
        stored_digest: Option<Digest>,
    ) -> Result<Option<Digest>> {
        let path = self.directory.get_path(SOURCES_DIRECTORY).join(slug);
        let Some(counted) = counted else {
            _ = fs::remove_dir_all(path);
            return Ok(None);
        };
        if !counted.damaged_files.is_empty()
            || stored_digest == Some(self.compute_digest(&path, counted)?)
        {
            return Ok(stored_digest);
        }
        _ = fs::remove_dir_all(&path);
        match self
            .unpacker
            .unpack(&counted.target.entries, counted.judged.encoding)
        {
            Ok(unpacked) => self.copy_files(&unpacked, counted, &path)?,
            Err(UnpackError::Host(error)) => return Err(error).or_host_error("write", &path),
            // The student has a review flag for this.
            Err(_) => {}
        }
        self.compute_digest(&path, counted).map(Some)
    }

    /// Returns a digest of the files below `path` and of everything that selects them.
    fn compute_digest(&self, path: &Path, counted: &JudgedTarget) -> Result<Digest> {
        let files = list_tree(path).into_iter().map(|name| {
            let contents = fs::read(path.join(&name)).ok();
            (
                name.to_string_lossy().into_owned(),
                contents.as_deref().map(Digest::from_bytes),
            )
        });
        let judged = &counted.judged;
        let selected = Vec::from_iter(judged.iter_programs().map(|program| &program.files));
        Digest::from_json(&(
            Vec::from_iter(files),
            &judged.inputs.files,
            selected,
            self.includes_all_files,
        ))
    }

    fn copy_files(
        &self,
        unpacked: &UnpackedSubmission,
        counted: &JudgedTarget,
        target: &Path,
    ) -> Result<()> {
        let names: BTreeSet<&Path> = match self.includes_all_files {
            true => unpacked.files.iter().map(Path::new).collect(),
            false => counted
                .judged
                .iter_programs()
                .flat_map(|program| &program.files)
                .map(Path::new)
                .collect(),
        };
        // Similarity tools expect the files directly in the student's directory.
        let mut ancestors = names
            .first()
            .into_iter()
            .flat_map(|name| name.ancestors().skip(1));
        let shared = ancestors.find(|ancestor| names.iter().all(|name| name.starts_with(ancestor)));
        for name in &names {
            let source = unpacked.directory().join(name);
            let relative = shared
                .and_then(|shared| name.strip_prefix(shared).ok())
                .unwrap_or(name);
            if source.is_file() {
                write_with_parents(
                    &target.join(relative),
                    &fs::read(&source).or_host_error("read", &source)?,
                )?;
            }
        }
        Ok(())
    }
}
