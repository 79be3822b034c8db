//! The terminal output of `judge grade`, `judge merge` and `judge decide`.

use super::notes::summarize_passed_boards;
use super::review_text::{
    format_items, list_first_error_items, list_format_error_items, list_review_items,
};
use super::style::{self, colorize, format_badge, format_field, format_score};
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, format_count, format_number};
use judge_core::verdict::Verdict;
use judge_grading::identity::Student;
use judge_grading::pipeline::GradedClass;
use judge_grading::{Gradebook, Notice, ScoreChange, ScoreHistory, StudentGrade, format_names};

/// A larger class is summarized by verdict.
const MAX_LISTED_STUDENTS: usize = 60;

/// Returns the output of `grade` and `merge`. `file_names` are the exported files.
pub fn render(class: &GradedClass, file_names: &[&str]) -> String {
    let (gradebook, header) = (&class.gradebook, &class.gradebook.header);
    let mut text =
        describe_matching_problem(gradebook).map_or_else(String::new, |line| format!("{line}\n\n"));
    text += &format_field("Suite", &header.suite);
    text += &style::format_sandbox_field(&header.sandbox);
    text += &format_field("Imports", &header.imports);
    text.extend(header.shard.map(|shard| format_field("Shard", shard)));
    text += &format!("\n{}", format_students(gradebook));
    text += &format_items("Needs review", &list_review_items(gradebook));
    text += &format_items("Format errors only", &list_format_error_items(gradebook));
    text += &format_items(
        "No non-trivial case passed",
        &list_first_error_items(gradebook),
    );
    if !class.history.is_first_grading() {
        text += &format!("\n{}", format_changes(&class.history));
    }
    let absent = gradebook
        .list_without_submission()
        .into_iter()
        .map(|grade| grade.student().format_label());
    let absent = Some(Vec::from_iter(absent)).filter(|labels| !labels.is_empty());
    let lines = absent.map(|labels| format!("Submitted nothing: {}", format_names(&labels)));
    let lines = lines
        .into_iter()
        .chain([summarize_scores(gradebook)])
        .chain(describe_excess_moves(gradebook));
    let directory = escape_control_characters(&header.directory.to_string_lossy());
    let files = format!(
        "In {directory}: {}, feedback/, review/ and sources/",
        file_names.join(", ")
    );
    format!(
        "{text}\n{}",
        style::join_lines(
            lines
                .chain(class.notices.iter().map(Notice::to_string))
                .chain([files])
        )
    )
}

/// Returns the output of `decide`: only what changed and what is left to do.
pub fn render_update(class: &GradedClass, _file_names: &[&str]) -> String {
    let notices = class
        .notices
        .iter()
        .filter(|notice| !notice.is_routine())
        .map(Notice::to_string);
    format!(
        "{}{}\n{}",
        format_changes(&class.history),
        format_items("Needs review", &list_review_items(&class.gradebook)),
        style::join_lines(
            [summarize_scores(&class.gradebook)]
                .into_iter()
                .chain(notices)
        ),
    )
}

fn format_students(gradebook: &Gradebook) -> String {
    let rows: Vec<_> = if gradebook.students.len() <= MAX_LISTED_STUDENTS {
        let listed = gradebook
            .students
            .iter()
            .filter(|grade| grade.has_submission() || grade.score().is_some());
        listed.map(format_student_row).collect()
    } else {
        let verdicts = Verdict::ALL.map(Some).into_iter().chain([None]);
        verdicts
            .filter_map(|verdict| format_verdict_row(gradebook, verdict))
            .collect()
    };
    style::format_table(&rows)
}

fn format_optional_badge(verdict: Option<Verdict>) -> String {
    verdict.map_or_else(|| colorize(Verdict::Je, "?   "), format_badge)
}

fn format_student_row(grade: &StudentGrade) -> (String, Vec<String>) {
    let attempt_count = grade.identity().attempts.len();
    let judged_score = grade
        .assessment
        .judged_score
        .filter(|&judged| Some(judged) != grade.score());
    let notes = [
        grade
            .get_attempt_number()
            .filter(|_| attempt_count > 1)
            .map(|number| format!("attempt {number} of {attempt_count}")),
        grade.student().is_late.then(|| "late".to_owned()),
        judged_score.map(|judged| format!("judged {judged}")),
        grade
            .get_result()
            .and_then(summarize_passed_boards)
            .map(|summary| {
                let boards = format_count(summary.passed_board_count, "board");
                let percent = summary.excluded_fault_rate * 100.0;
                format!("passed {boards}, fault rate below {percent:.2}%")
            }),
    ];
    let cells = vec![
        grade.student().format_label(),
        format_score(grade.score(), grade.max_score()),
        grade.get_language().unwrap_or_default().to_owned(),
        Vec::from_iter(notes.into_iter().flatten()).join(", "),
    ];
    (format_optional_badge(grade.get_verdict()), cells)
}

fn format_verdict_row(
    gradebook: &Gradebook,
    verdict: Option<Verdict>,
) -> Option<(String, Vec<String>)> {
    let count = gradebook
        .students
        .iter()
        .filter(|grade| grade.get_verdict() == verdict)
        .count();
    let description = verdict.map_or("no program to judge".to_owned(), |verdict| {
        verdict.describe().to_string()
    });
    (count > 0).then(|| {
        (
            format_optional_badge(verdict),
            vec![format_count(count, "student"), description],
        )
    })
}

/// Formats every score that the user has not yet seen change.
fn format_changes(history: &ScoreHistory) -> String {
    let changes = history.get_unreported_changes();
    if changes.is_empty() {
        return "No score changed.\n".to_owned();
    }
    format!(
        "Changed scores:\n{}",
        style::join_lines(changes.iter().map(format_change))
    )
}

fn format_change(change: &ScoreChange) -> String {
    let student = Student {
        name: change.student.clone(),
        id: change.id.clone(),
        ..Student::default()
    };
    let format_points =
        |points: Option<Points>| points.map_or("none".to_owned(), |points| points.to_string());
    let (old_score, new_score) = (
        format_points(change.old_score),
        format_points(change.new_score),
    );
    format!(
        "- {}: {old_score} -> {new_score} ({})",
        student.format_label(),
        change.cause
    )
}

fn summarize_scores(gradebook: &Gradebook) -> String {
    let (scored_count, student_count) = (gradebook.list_scores().len(), gradebook.students.len());
    let counts = format!(
        "Scored {} of {}",
        format_number(scored_count),
        format_count(student_count, "student")
    );
    match gradebook.compute_averages() {
        Some((mean, median)) => format!(
            "{counts}: mean {mean}, median {median} of {}",
            gradebook.header.max_score()
        ),
        None => counts,
    }
}

/// Returns a warning if most programs solve another problem than the one they were graded on.
pub fn describe_matching_problem(gradebook: &Gradebook) -> Option<String> {
    let problem = gradebook.find_matching_problem()?;
    Some(format!(
        "Is this the intended problem? {} of {} would be correct for --problem {}.",
        problem.matching_count,
        format_count(problem.program_count, "program"),
        problem.name,
    ))
}

/// Returns a summary of the accepted paths that are longer than optimal, if there are any.
fn describe_excess_moves(gradebook: &Gradebook) -> Option<String> {
    let students =
        Some(gradebook.list_with_excess_moves()).filter(|students| !students.is_empty())?;
    let paths = Vec::from_iter(students.iter().flat_map(|(_, excess_moves)| excess_moves));
    let note = gradebook
        .header
        .suite
        .problem
        .note
        .as_deref()
        .unwrap_or("--shortest rejects them.");
    Some(format!(
        "Longer than optimal: {} of {}, with {} in all. {}",
        format_count(paths.len(), "accepted path"),
        format_count(students.len(), "student"),
        format_count(paths.into_iter().sum(), "extra move"),
        escape_control_characters(note),
    ))
}
