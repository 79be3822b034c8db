//! Writes the instructor's page of each student.

use crate::report::review_html::{ReviewPage, get_page_path};
use crate::report::style::format_score;
use crate::report::view::{AttemptFiles, FileRole, FileView};
use judge_core::error::Result;
use judge_core::text::{decode, decode_as, escape_control_characters, format_count};
use judge_grading::pipeline::GradedClass;
use judge_grading::{Digest, JudgedAttempt, ScoreChange, StudentGrade, map_parallel};
use judge_runner::archive::{ArchiveEntry, UnpackError, UnpackedSubmission, unpack_entries};
use judge_runner::session::ProgramSelection;
use std::collections::HashMap;
use std::fs;

const MAX_FILES_PER_ATTEMPT: usize = 100;
/// The total size of the files that one page shows as text.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// One attempt, or the instructor's replacement for it.
struct FileSet<'a> {
    title: String,
    entries: Vec<&'a ArchiveEntry>,
    judged: Option<&'a JudgedAttempt>,
    is_counted: bool,
    select_command: Option<String>,
}

/// Writes `review/SLUG.html` for every student of `class`.
pub fn write_review_pages(class: &GradedClass) -> Result<()> {
    let mut histories: HashMap<&str, Vec<&ScoreChange>> = HashMap::new();
    for change in &class.history.changes {
        histories.entry(&change.slug).or_default().push(change);
    }
    let students = &class.gradebook.students;
    map_parallel(class.job_count, students.len(), |index| {
        let history = histories.get(&*students[index].student().slug);
        write_page(class, &students[index], history.map_or(&[], Vec::as_slice))
    })?;
    Ok(())
}

/// The page ends with a digest of its inputs, so that an unchanged one needs no unpacking.
fn write_page(class: &GradedClass, grade: &StudentGrade, history: &[&ScoreChange]) -> Result<()> {
    let file_sets = list_file_sets(class, grade);
    let mut page = ReviewPage {
        gradebook: &class.gradebook,
        grade,
        history,
        attempts: file_sets.iter().map(FileSet::to_empty_view).collect(),
    };
    let inputs = Vec::from_iter(file_sets.iter().map(|set| {
        (
            &set.entries,
            set.judged
                .map(|judged| (&judged.outcome.programs, judged.encoding)),
        )
    }));
    let page_digest = Digest::from_bytes(page.to_string().as_bytes());
    let trailer = format!(
        "\n<!-- {} -->\n",
        Digest::from_json(&(page_digest, inputs))?
    );
    let path = get_page_path(&grade.student().slug);
    if fs::read(class.directory.get_path(&path)).is_ok_and(|old| old.ends_with(trailer.as_bytes()))
    {
        return Ok(());
    }
    let (mut remaining_bytes, mut is_complete) = (MAX_TEXT_BYTES, true);
    for (set, view) in file_sets.iter().zip(&mut page.attempts) {
        match set.unpack(class) {
            Ok(unpacked) => add_files(view, &unpacked, set.judged, &mut remaining_bytes),
            Err(error) => {
                // The grade has a review flag if it depends on these files. The next run tries again.
                view.remarks.push(escape_control_characters(&format!(
                    "The files cannot be shown: {error}"
                )));
                is_complete = false;
            }
        }
    }
    let html = page.to_string() + if is_complete { &trailer } else { "" };
    class.directory.write(path, html.as_bytes())
}

/// Returns the files that count, followed by the other attempts of `grade`, newest first.
fn list_file_sets<'a>(class: &GradedClass, grade: &'a StudentGrade) -> Vec<FileSet<'a>> {
    let mut sets = Vec::new();
    let counted = grade.get_counted_target();
    if let Some(counted) = counted
        && let Some(name) = &counted.target.replacement_name
    {
        sets.push(FileSet {
            title: format!("Your replacement: {name}"),
            entries: counted.target.entries.iter().collect(),
            judged: Some(&counted.judged),
            is_counted: true,
            select_command: None,
        });
    }
    let is_replaced = !sets.is_empty();
    for (index, imported) in grade.identity().attempts.iter().enumerate().rev() {
        let mut targets = grade.judged.targets.iter().filter(|_| !is_replaced);
        let is_counted = !is_replaced
            && counted.is_some_and(|counted| counted.target.attempt_index == Some(index));
        let assignment = format!("attempt={}", index + 1);
        let select_command = class
            .gradebook
            .header
            .format_decide_command(Some(&grade.decided.key), &assignment);
        sets.push(FileSet {
            title: format!("Attempt {}, from {}", index + 1, imported.import.get_name()),
            entries: imported.attempt.entries().collect(),
            judged: targets
                .find(|target| target.target.attempt_index == Some(index))
                .map(|target| &target.judged),
            is_counted,
            select_command: (!is_counted && !is_replaced).then_some(select_command),
        });
    }
    sets.sort_by_key(|set| !set.is_counted);
    sets
}

impl FileSet<'_> {
    fn to_empty_view(&self) -> AttemptFiles {
        let result = self
            .judged
            .and_then(|judged| judged.outcome.result.as_ref());
        AttemptFiles {
            title: escape_control_characters(&self.title),
            is_counted: self.is_counted,
            score: result.map(|result| format_score(result.score(), result.max_score())),
            select_command: self.select_command.clone(),
            files: Vec::new(),
            remarks: Vec::new(),
        }
    }

    fn unpack(&self, class: &GradedClass) -> Result<UnpackedSubmission, UnpackError> {
        let directory = &class.directory;
        let encoding = self
            .judged
            .and_then(|judged| judged.encoding)
            .map(|encoding| encoding.0);
        unpack_entries(
            self.entries.iter().copied(),
            &directory.blobs,
            &directory.get_work_directory(),
            class.sandbox,
            encoding,
        )
    }
}

/// Adds the files of `unpacked` to `view`, the judged program first. The files that are shown as
/// text are deducted from `remaining_bytes`.
fn add_files(
    view: &mut AttemptFiles,
    unpacked: &UnpackedSubmission,
    judged: Option<&JudgedAttempt>,
    remaining_bytes: &mut u64,
) {
    let mut files = Vec::from_iter(
        unpacked
            .files
            .iter()
            .map(|name| (find_role(judged, name), name)),
    );
    files.sort();
    for &(role, name) in files.iter().take(MAX_FILES_PER_ATTEMPT) {
        let path = unpacked.directory().join(name);
        let metadata = path.symlink_metadata().ok().filter(fs::Metadata::is_file);
        let byte_count = metadata.as_ref().map_or(0, fs::Metadata::len);
        let bytes = metadata
            .filter(|_| byte_count <= *remaining_bytes)
            .and_then(|_| fs::read(path).ok());
        let text = bytes
            .as_deref()
            .map(|bytes| match judged.and_then(|judged| judged.encoding) {
                Some(encoding) => decode_as(bytes, encoding.0),
                None => decode(bytes),
            });
        let file = FileView::new(name, role, byte_count, text.as_deref());
        *remaining_bytes -= if file.is_shown() { byte_count } else { 0 };
        view.files.push(file);
    }
    if files.len() > MAX_FILES_PER_ATTEMPT {
        let omitted = format_count(files.len() - MAX_FILES_PER_ATTEMPT, "more file");
        view.remarks.push(format!("Not listed: {omitted}."));
    }
    let unopened = unpacked.unopened.iter();
    view.remarks
        .extend(unopened.map(|file| escape_control_characters(&file.to_string())));
    if files.is_empty() && view.remarks.is_empty() {
        view.remarks
            .push("No files are stored for this attempt.".to_owned());
    }
}

/// Returns the most important role of the file `name` in any part of `judged`.
fn find_role(judged: Option<&JudgedAttempt>, name: &str) -> FileRole {
    let programs = judged
        .into_iter()
        .flat_map(|judged| &judged.outcome.programs);
    let roles = programs.map(|program| match &program.selection {
        ProgramSelection::Selected(selected) if selected.entry == name => FileRole::Entry,
        ProgramSelection::Selected(selected) if selected.files.iter().any(|file| file == name) => {
            FileRole::Dependency
        }
        ProgramSelection::Ambiguous { candidates }
            if candidates.iter().any(|candidate| candidate.entry == name) =>
        {
            FileRole::Candidate
        }
        _ => FileRole::Other,
    });
    roles.min().unwrap_or(FileRole::Other)
}
