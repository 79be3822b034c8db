//! Unpacks a student's stored files into a temporary directory.

use crate::selection::DecidedStudent;
use crate::store::OutputDirectory;
use judge_core::files;
use judge_core::text::{TextEncoding, detect_encoding, is_unicode};
use judge_runner::archive::{ArchiveEntry, UnpackError, UnpackedSubmission, unpack_entries};
use judge_runner::session::Session;
use std::sync::OnceLock;

const MAX_SAMPLE_FILE_MIB: u64 = 1;
/// The number of lines that one student contributes to the class's encoding sample.
const MAX_SAMPLE_LINES: usize = 200;

pub struct ClassUnpacker<'a> {
    directory: &'a OutputDirectory,
    session: &'a Session<'a>,
    /// Every student, whichever shard they are in.
    students: &'a [DecidedStudent],
    class_encoding: OnceLock<TextEncoding>,
}

impl<'a> ClassUnpacker<'a> {
    pub fn new(
        directory: &'a OutputDirectory,
        session: &'a Session<'a>,
        students: &'a [DecidedStudent],
    ) -> Self {
        ClassUnpacker {
            directory,
            session,
            students,
            class_encoding: OnceLock::new(),
        }
    }

    /// Unpacks `entries`, decoding the names in archives that are not Unicode as `encoding`.
    pub fn unpack<'e>(
        &self,
        entries: impl IntoIterator<Item = &'e ArchiveEntry>,
        encoding: Option<TextEncoding>,
    ) -> Result<UnpackedSubmission, UnpackError> {
        let (blobs, work_directory) = (&self.directory.blobs, self.directory.get_work_directory());
        let encoding = encoding.map(|encoding| encoding.0);
        unpack_entries(
            entries.into_iter(),
            blobs,
            &work_directory,
            self.session.scheduler.sandbox,
            encoding,
        )
    }

    /// Unpacks `entries`. If any name or source is not Unicode, it also returns their encoding.
    pub fn unpack_detecting_encoding(
        &self,
        entries: &[ArchiveEntry],
    ) -> Result<(UnpackedSubmission, Option<TextEncoding>), UnpackError> {
        let unpacked = self.unpack(entries, None)?;
        if self.collect_sample(&unpacked).is_empty() {
            return Ok((unpacked, None));
        }
        let encoding = *self
            .class_encoding
            .get_or_init(|| self.detect_class_encoding());
        Ok((self.unpack(entries, Some(encoding))?, Some(encoding)))
    }

    /// Detects one encoding from the whole class, because one student's few bytes are too little evidence.
    fn detect_class_encoding(&self) -> TextEncoding {
        TextEncoding::current().unwrap_or_else(|| {
            let attempts = self
                .students
                .iter()
                .filter_map(|student| student.matched.attempts.last());
            let unpacked =
                attempts.filter_map(|imported| self.unpack(imported.attempt.entries(), None).ok());
            TextEncoding(detect_encoding(
                unpacked.flat_map(|unpacked| self.collect_sample(&unpacked)),
            ))
        })
    }

    /// Returns the names and source lines of `unpacked` that are not Unicode.
    fn collect_sample(&self, unpacked: &UnpackedSubmission) -> Vec<Vec<u8>> {
        let mut lines = unpacked.legacy_names.clone();
        for name in unpacked
            .files
            .iter()
            .filter(|name| self.session.is_source(name))
        {
            // The build reports a file that cannot be read.
            let bytes = files::read(&unpacked.directory().join(name), MAX_SAMPLE_FILE_MIB)
                .unwrap_or_default();
            if !is_unicode(&bytes) {
                let non_ascii = bytes
                    .split(|&byte| byte == b'\n')
                    .filter(|line| !line.is_ascii());
                lines.extend(non_ascii.map(<[u8]>::to_vec));
                lines.truncate(MAX_SAMPLE_LINES);
            }
        }
        lines
    }
}
