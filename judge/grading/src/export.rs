//! Remembers what was exported, so that no export overwrites a grade, a comment or a file that
//! someone else wrote.

use crate::digest::Digest;
use crate::lms::{GradeSheet, GradeSheetRow};
use crate::notice::Notice;
use crate::review_flag::ReviewFlag;
use crate::store::{OutputDirectory, move_path};
use crate::student_grade::StudentGrade;
use judge_core::error::Result;
use judge_core::files::{get_extension, get_stem};
use judge_runner::archive::html_to_text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

pub(crate) const LEDGER_FILE: &str = "received/exports.json";
/// An archive of a large class takes megabytes, and every decision replaces it.
const MAX_ARCHIVE_BACKUPS: usize = 10;

/// The record of what an output directory has exported.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExportLedger {
    /// The digest of each exported file as it was last written, by name.
    pub(crate) files: BTreeMap<String, Digest>,
    /// Each fraction of the maximum that was ever exported, by the student's id in the LMS.
    pub(crate) fractions: BTreeMap<String, Vec<f64>>,
    /// The digest of each comment that was ever exported.
    pub(crate) comments: BTreeSet<Digest>,
}

/// A file to export, or one to remove if `contents` is `None`.
pub struct ExportFile {
    pub name: &'static str,
    pub contents: Option<Vec<u8>>,
}

impl ExportLedger {
    pub fn read(directory: &OutputDirectory) -> Result<ExportLedger> {
        Ok(directory.read_json(LEDGER_FILE)?.unwrap_or_default())
    }

    /// Counts the grades and comments that `other` exported as this directory's own.
    pub fn merge(&mut self, other: ExportLedger) {
        self.comments.extend(other.comments);
        for (lms_id, fractions) in other.fractions {
            fractions
                .into_iter()
                .for_each(|fraction| self.record_fraction(&lms_id, fraction));
        }
    }

    fn record_fraction(&mut self, lms_id: &str, fraction: f64) {
        let fractions = self.fractions.entry(lms_id.to_owned()).or_default();
        if !fractions
            .iter()
            .any(|known| (known - fraction).abs() < 1e-9)
        {
            fractions.push(fraction);
        }
    }

    /// Returns and records the grade of `student` for their `row` of `sheet`, if they have a score.
    /// A current grade that this directory did not export is kept, and the student is flagged.
    pub fn claim_grade(
        &mut self,
        student: &mut StudentGrade,
        sheet: &GradeSheet,
        row: &GradeSheetRow,
    ) -> Option<f64> {
        let fraction = student.get_score_fraction()?;
        let present = row.cells[sheet.grade_column].trim();
        let mut exported = self.fractions.get(&row.lms_id).into_iter().flatten();
        let is_own = exported.any(|&fraction| sheet.is_rounded_grade(present, fraction));
        if ["", "-"].contains(&present) || is_own || student.decision().score.is_some() {
            self.record_fraction(&row.lms_id, fraction);
        } else if !sheet.is_same_grade(present, fraction) {
            let flag = ReviewFlag::KeptGrade {
                list: sheet.roster,
                grade: present.to_owned(),
            };
            student.assessment.review_flags.push(flag);
            return None;
        }
        Some(sheet.scale_grade(fraction))
    }

    /// Returns true, and records `comment`, if it may replace the LMS's current comment, `present`.
    pub fn claim_comment(&mut self, present: &str, comment: &str) -> bool {
        let is_replaceable =
            present.trim().is_empty() || self.comments.contains(&hash_comment(present));
        self.comments
            .extend(is_replaceable.then(|| hash_comment(comment)));
        is_replaceable
    }

    /// Writes `contents` to the file `name`, unless someone has edited that.
    pub fn write_unless_edited(
        &mut self,
        directory: &OutputDirectory,
        name: &str,
        contents: &[u8],
    ) -> Result<()> {
        let old_digest = fs::read(directory.get_path(name))
            .ok()
            .map(|bytes| Digest::from_bytes(&bytes));
        if old_digest.is_some() && old_digest.as_ref() != self.files.get(name) {
            return Ok(());
        }
        directory.write(name, contents)?;
        self.files
            .insert(name.to_owned(), Digest::from_bytes(contents));
        directory.write_json(LEDGER_FILE, self)
    }

    /// Writes `files` and saves the ledger. No earlier version is lost: one that was edited gets a
    /// name such as `gradebook.edited.csv`, and any other moves to the backup directory.
    pub fn write_files(
        &mut self,
        directory: &OutputDirectory,
        files: &[ExportFile],
        notices: &mut Vec<Notice>,
    ) -> Result<()> {
        let backup_directory = directory.choose_backup_directory();
        for ExportFile { name, contents } in files {
            let path = directory.get_path(name);
            let recorded_digest = self.files.remove(*name);
            self.files.extend(
                contents
                    .as_ref()
                    .map(|bytes| (name.to_string(), Digest::from_bytes(bytes))),
            );
            let Some(old_bytes) = fs::read(&path)
                .ok()
                .filter(|old_bytes| Some(old_bytes) != contents.as_ref())
            else {
                continue;
            };
            if recorded_digest == Some(Digest::from_bytes(&old_bytes)) {
                move_path(&path, &backup_directory.join(name))?;
                if get_extension(name) == "zip" {
                    directory.prune_backups(name, MAX_ARCHIVE_BACKUPS);
                }
            } else {
                let new_name = choose_edited_name(directory, name);
                move_path(&path, &directory.get_path(&new_name))?;
                notices.push(Notice::EditedFileKept {
                    name: name.to_string(),
                    new_name,
                });
            }
        }
        notices.extend(
            backup_directory
                .exists()
                .then_some(Notice::ExportsReplaced(backup_directory)),
        );
        // Saved first, so that a kill cannot leave a file or a grade that the ledger does not know.
        directory.write_json(LEDGER_FILE, self)?;
        for ExportFile { name, contents } in files {
            contents
                .iter()
                .try_for_each(|bytes| directory.write(name, bytes))?;
        }
        Ok(())
    }
}

/// Hashes the letters and digits of `comment`, because an LMS adds markup and changes entities.
fn hash_comment(comment: &str) -> Digest {
    Digest::from_bytes(
        html_to_text(comment)
            .replace(|c: char| !c.is_alphanumeric(), "")
            .as_bytes(),
    )
}

fn choose_edited_name(directory: &OutputDirectory, name: &str) -> String {
    let (stem, extension) = (get_stem(name), get_extension(name));
    let mut new_name = format!("{stem}.edited.{extension}");
    let mut copy_number = 1;
    while directory.get_path(&new_name).exists() {
        copy_number += 1;
        new_name = format!("{stem}.edited-{copy_number}.{extension}");
    }
    new_name
}
