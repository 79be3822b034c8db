//! What `grade`, `merge` and `decide` share: some flags, and running the pipeline to its exports.

use super::console;
use crate::export::export_class;
use indicatif::ProgressBar;
use judge_core::error::{ErrorContext, Result};
use judge_core::text::format_count;
use judge_core::verdict::Verdict;
use judge_grading::lms::parse_number;
use judge_grading::pipeline::{GradedClass, Pipeline, Progress};
use judge_grading::{GradeOptions, ReusePolicy};
use std::path::PathBuf;
use std::process::ExitCode;

// Clap prints the doc comment of a flattened struct as the command's description.
#[derive(clap::Args)]
pub struct SheetFlags {
    /// A sheet of ids and names, which identifies the students and shows who submitted nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Canvas's gradebook export. It serves as a roster, and canvas.csv is scaled to its assignment
    #[arg(long, value_name = "FILE")]
    canvas_gradebook: Option<PathBuf>,
    /// The assignment's name in the LMS's gradebook [default: 8-puzzle, or the gradebook's only one]
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// The points of that assignment in Canvas, if there is no --canvas-gradebook to state them
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    assignment_points: Option<f64>,
    /// Moodle's grading worksheet, which gives lateness and is filled in as moodle.csv
    #[arg(long, value_name = "FILE")]
    moodle_worksheet: Option<PathBuf>,
    /// A sheet with `id` and a column for each manual part, and optionally `comment` and `days_late`;
    /// may be repeated
    #[arg(long, value_name = "FILE")]
    marks: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct SandboxFlag {
    /// Run programs without access restrictions, for trusted programs only
    #[arg(long)]
    no_sandbox: bool,
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = parse_number(text).filter(|points| (0.01..=1e6).contains(points));
    points.ok_or("expected a number from 0.01 to 1000000")
}

impl SheetFlags {
    pub fn add_to(&self, options: GradeOptions) -> GradeOptions {
        GradeOptions {
            roster: self.roster.clone(),
            canvas_gradebook: self.canvas_gradebook.clone(),
            assignment: self.assignment.clone(),
            assignment_points: self.assignment_points,
            moodle_worksheet: self.moodle_worksheet.clone(),
            marks: self.marks.clone(),
            ..options
        }
    }
}

impl SandboxFlag {
    pub fn add_to(&self, mut options: GradeOptions) -> GradeOptions {
        options.judge.no_sandbox = self.no_sandbox;
        options
    }
}

struct StudentProgress(ProgressBar);

impl Progress for StudentProgress {
    fn start(&self, student_count: usize) {
        self.0.set_length(student_count as u64);
    }

    fn advance(&self) {
        self.0.inc(1);
    }
}

pub fn print_wait_notice() {
    console::print_stderr("Waiting for another judge that is writing to the same directory.");
}

/// Runs `pipeline`, writes the exports, and prints the output of `render`, which also receives the
/// names of the exported files. Fails afterwards if a judge error left a student without a score.
pub fn run_pipeline(
    pipeline: Pipeline,
    reuse: ReusePolicy,
    render: fn(&GradedClass, &[&str]) -> String,
) -> Result<ExitCode> {
    let mut class = pipeline.run(
        reuse,
        &StudentProgress(console::create_progress_bar(0, "students")),
    )?;
    let file_names = export_class(&mut class)?;
    console::print(&render(&class, &file_names))?;
    class.history.mark_reported();
    class.history.save(&class.directory)?;
    class.directory.mark_finished()?;

    let students = class.gradebook.students.iter();
    match students
        .filter(|grade| grade.score().is_none() && grade.get_verdict() == Some(Verdict::Je))
        .count()
    {
        0 => Ok(ExitCode::SUCCESS),
        count => Err(format!(
            "the judge failed on {}, left without a score. Remove the cause and grade again",
            format_count(count, "student")
        ))
        .or_host_error("finish", class.directory.root()),
    }
}
