//! The class report, `index.html`. It is for the instructor, and its own text is in English.

mod charts;
mod lists;
mod parts;
mod table;

pub use table::list_badges;

use super::class_text;
use super::failure::draw_board;
use super::review_html::get_page_path;
use askama::Template;
use charts::{Bar, Ranking};
use judge_core::problem::ProblemTask;
use judge_core::text::{escape_control_characters, format_count};
use judge_grading::pipeline::GradedClass;
use judge_grading::{Gradebook, StudentGrade};
use lists::ItemList;
use parts::PartOverview;
use table::StudentTable;

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    gradebook: &'a Gradebook,
    export_names: &'a [&'a str],
    review_list: ItemList,
    /// The other lists above the charts, which may call for a decision.
    action_lists: Vec<ItemList>,
    /// The lists below the table of students.
    finding_lists: Vec<ItemList>,
    histogram: Vec<Bar>,
    rankings: [Ranking; 2],
    parts: Vec<PartOverview>,
}

/// A link to the instructor's page of a student.
struct StudentLink {
    label: String,
    path: String,
}

impl StudentLink {
    fn new(grade: &StudentGrade) -> StudentLink {
        StudentLink {
            label: grade.student().format_label(),
            path: get_page_path(&grade.student().slug),
        }
    }
}

/// Renders the report on `class`. `export_names` are the files beside the report that it links to.
pub fn render(class: &GradedClass, export_names: &[&str]) -> String {
    let gradebook = &class.gradebook;
    let page = ClassPage {
        gradebook,
        export_names,
        review_list: lists::list_review_flags(gradebook),
        action_lists: vec![
            lists::list_score_changes(gradebook, &class.history),
            lists::list_format_errors(gradebook),
            lists::list_first_errors(gradebook),
            lists::list_matching_problems(gradebook),
        ],
        finding_lists: vec![
            lists::list_missing_submissions(gradebook),
            lists::list_identical_programs(gradebook),
            lists::list_excess_moves(gradebook),
        ],
        histogram: charts::build_histogram(gradebook),
        rankings: [
            charts::rank_failure_kinds(gradebook),
            charts::rank_failed_cases(gradebook),
        ],
        parts: parts::summarize_parts(gradebook),
    };
    page.to_string()
}

impl ClassPage<'_> {
    /// Returns the label and the value of each figure in the header.
    fn list_totals(&self) -> Vec<(String, String)> {
        let gradebook = self.gradebook;
        let mut totals = vec![
            ("students".to_owned(), gradebook.students.len().to_string()),
            (
                "with a score".to_owned(),
                gradebook.list_scores().len().to_string(),
            ),
        ];
        if let Some((mean, median)) = gradebook.compute_averages() {
            let max_score = gradebook.header.max_score();
            totals.push((format!("mean, of {max_score} points"), mean.to_string()));
            totals.push(("median".to_owned(), median.to_string()));
        }
        totals
    }

    /// Returns a sentence on what the programs had to do.
    fn describe_task(&self) -> String {
        let header = &self.gradebook.header;
        let problem = header.suite.problem;
        let title = escape_control_characters(&problem.title);
        if !problem.parts.is_empty() {
            let parts = problem.parts.iter();
            let parts =
                Vec::from_iter(parts.map(|part| format!("{} ({} points)", part.name, part.points)));
            return format!(
                "{title}, in the parts {}.",
                escape_control_characters(&parts.join(", "))
            );
        }
        let rules = &header.groups[0].rules;
        let is_shortest = header.groups.iter().all(|group| group.rules.shortest);
        let answer = match problem.output.task {
            ProblemTask::Successors => {
                return format!(
                    "{title}: given a sliding-tile board, a program must list its successors."
                );
            }
            ProblemTask::Path if !problem.output.has_solution() => {
                return format!("{title}: your checker judges each answer.");
            }
            ProblemTask::Heuristic(_) => "a heuristic estimate of the distance",
            ProblemTask::Path if !problem.output.has_path() => "the optimal distance",
            ProblemTask::Path if is_shortest => "an optimal path",
            ProblemTask::Path => "a path",
        };
        let goal = if problem.has_any_goal && !rules.has_custom_goal() {
            "the goal that comes with it".to_owned()
        } else {
            format!(
                "the goal, whose rows are {}",
                draw_board(problem, rules.goal).join(" / ")
            )
        };
        format!("{title}: given a sliding-tile board, a program must find {answer} to {goal}.")
    }

    /// Returns a sentence on what is left to do before the grades are complete.
    fn describe_next_step(&self) -> String {
        let students = self.gradebook.students.iter();
        let withheld = students.filter(|grade| !grade.is_absent() && grade.score().is_none());
        match withheld.count() {
            0 if self.review_list.is_empty() => {
                "Every submission has a score, so the grades are ready to upload.".to_owned()
            }
            0 => {
                "Every submission has a score. Check \"Needs review\", and then upload the grades."
                    .to_owned()
            }
            withheld_count => format!(
                "Decide the {} without a score under \"Needs review\". Until then, the exports have no grade there.",
                format_count(withheld_count, "submission")
            ),
        }
    }
}
