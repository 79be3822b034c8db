//! The class report's lists of students, each with what the instructor should know or do.

use super::StudentLink;
use super::table::Badge;
use crate::report::first_error::group_by_first_error;
use crate::report::view::translate_id;
use askama::Template;
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, format_count};
use judge_grading::{Gradebook, ScoreHistory, StudentGrade};
use std::collections::{BTreeMap, HashMap};

/// The number of items that are shown before the list is expanded.
const VISIBLE_ITEM_COUNT: usize = 8;

/// A section of the report. It renders as nothing if it has no items.
#[derive(Template)]
#[template(path = "item_list.html")]
pub struct ItemList {
    /// The HTML id of the section.
    id: &'static str,
    title: &'static str,
    /// Text between backticks is shown as code.
    explanation: &'static str,
    /// A command that decides every item at once.
    class_command: Option<String>,
    items: Vec<ListItem>,
}

#[derive(Default)]
struct ListItem {
    /// What the item is about, unless that is a student.
    subject: Option<String>,
    students: Vec<StudentLink>,
    badge: Option<Badge>,
    sentences: Vec<String>,
    /// Alternative commands, any one of which decides the item.
    commands: Vec<String>,
}

impl ItemList {
    fn new(
        id: &'static str,
        title: &'static str,
        explanation: &'static str,
        items: impl IntoIterator<Item = ListItem>,
    ) -> ItemList {
        ItemList {
            id,
            title,
            explanation,
            class_command: None,
            items: Vec::from_iter(items),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl ListItem {
    fn for_students(grades: &[&StudentGrade]) -> ListItem {
        ListItem {
            students: grades.iter().map(|grade| StudentLink::new(grade)).collect(),
            ..ListItem::default()
        }
    }
}

/// Lists the review flags: withheld scores first, then unassigned files, then scores that stand.
pub fn list_review_flags(gradebook: &Gradebook) -> ItemList {
    let flagged = gradebook.list_flagged().into_iter();
    let (withheld, scored): (Vec<_>, Vec<_>) = flagged.partition(|grade| grade.score().is_none());
    let mut items = Vec::from_iter(
        withheld
            .iter()
            .map(|grade| build_flag_item(gradebook, grade)),
    );
    for file in &gradebook.header.unassigned_files {
        items.push(ListItem {
            subject: Some(escape_control_characters(&file.file)),
            badge: Some(Badge::new("warning", "no student")),
            sentences: vec![escape_control_characters(&file.reason)],
            commands: vec![gradebook.suggest_ignore_command(file)],
            ..ListItem::default()
        });
    }
    items.extend(scored.iter().map(|grade| build_flag_item(gradebook, grade)));
    let explanation = "Follow a name to read the files. Then run one of its commands in the directory where you ran \
        `judge grade`. Replace a word in capitals, such as `POINTS` or `FILE`, with your own value.";
    ItemList::new("review", "Needs review", explanation, items)
}

fn build_flag_item(gradebook: &Gradebook, grade: &StudentGrade) -> ListItem {
    let flags = grade.assessment.review_flags.iter();
    ListItem {
        badge: Some(match grade.score() {
            Some(score) => Badge::new("neutral", format!("{score}/{} stands", grade.max_score())),
            None => Badge::new("warning", "score withheld"),
        }),
        sentences: flags
            .map(|flag| escape_control_characters(&flag.to_string()))
            .collect(),
        commands: gradebook.suggest_commands(grade),
        ..ListItem::for_students(&[grade])
    }
}

/// Lists the scores that this run changed, unless it is the first to give any.
pub fn list_score_changes(gradebook: &Gradebook, history: &ScoreHistory) -> ItemList {
    let students = gradebook.students.iter();
    let by_slug: HashMap<_, _> = students
        .map(|grade| (&grade.student().slug, grade))
        .collect();
    let changes = if history.is_first_grading() {
        &[]
    } else {
        history.get_unreported_changes()
    };
    let items = changes.iter().map(|change| {
        let grade = by_slug.get(&change.slug).copied();
        let css_class = if change.new_score < change.old_score {
            "bad"
        } else {
            "good"
        };
        let [old, new] = [change.old_score, change.new_score].map(format_optional_score);
        ListItem {
            subject: grade
                .is_none()
                .then(|| escape_control_characters(&change.student)),
            badge: Some(Badge::new(css_class, format!("{old} → {new}"))),
            sentences: vec![change.cause.clone()],
            ..ListItem::for_students(grade.as_slice())
        }
    });
    let explanation = "These scores changed in the last run. `score-history.csv` has every change.";
    ItemList::new("changes", "Score changes", explanation, items)
}

fn format_optional_score(score: Option<Points>) -> String {
    score.map_or("no score".to_owned(), |score| score.to_string())
}

/// Lists the students who would score more with their format errors tolerated.
pub fn list_format_errors(gradebook: &Gradebook) -> ItemList {
    let grades = gradebook.list_with_format_errors();
    let items = Vec::from_iter(
        grades
            .iter()
            .map(|grade| build_format_error_item(gradebook, grade)),
    );
    let undecided_count = items
        .iter()
        .filter(|item| !item.commands.is_empty())
        .count();
    let explanation = "These programs lose points for the format of their output or for a portability error. \
        The lenient score tolerates those errors, and counts only if you grant it.";
    ItemList {
        class_command: (undecided_count > 1)
            .then(|| gradebook.header.format_decide_command(None, "lenient=100%")),
        ..ItemList::new("format", "Format errors only", explanation, items)
    }
}

fn build_format_error_item(gradebook: &Gradebook, grade: &StudentGrade) -> ListItem {
    let assessment = &grade.assessment;
    let command = gradebook.suggest_leniency_command(grade);
    let badge = match (grade.get_granted_leniency(), &command) {
        (Some(share), _) => Badge::new("good", format!("{share} granted")),
        (None, Some(_)) => Badge::new("warning", "not granted"),
        (None, None) => Badge::new("neutral", "decided"),
    };
    let [strict, lenient] =
        [assessment.judged_score, assessment.lenient_score].map(format_optional_score);
    let errors = grade.list_format_errors().join("; ");
    ListItem {
        badge: Some(badge),
        sentences: vec![format!(
            "Strict score {strict}, lenient score {lenient}. Tolerated: {errors}"
        )],
        commands: Vec::from_iter(command),
        ..ListItem::for_students(&[grade])
    }
}

/// Lists the programs that pass no non-trivial case, grouped by their first error.
pub fn list_first_errors(gradebook: &Gradebook) -> ItemList {
    let groups = group_by_first_error(gradebook).into_iter();
    let items = groups.map(|(error, grades)| ListItem {
        subject: Some(error),
        ..ListItem::for_students(&grades)
    });
    let explanation = "These programs solve no board that needs a search, and are grouped by their first error. \
        An error that many share may come from the problem file or the toolchain rather than from the students.";
    ItemList::new("errors", "No non-trivial case passed", explanation, items)
}

/// Lists the programs that solve another built-in problem, grouped by that problem.
pub fn list_matching_problems(gradebook: &Gradebook) -> ItemList {
    let mut by_problem: BTreeMap<&str, Vec<&StudentGrade>> = BTreeMap::new();
    for grade in &gradebook.students {
        for name in grade.get_matching_problems() {
            by_problem.entry(name).or_default().push(grade);
        }
    }
    let items = by_problem.into_iter().map(|(name, grades)| ListItem {
        subject: Some(format!("--problem {}", escape_control_characters(name))),
        ..ListItem::for_students(&grades)
    });
    let explanation = "These programs fail this problem, but solve a few easy boards in the format of another one.";
    ItemList::new(
        "problems",
        "Correct for another problem",
        explanation,
        items,
    )
}

pub fn list_missing_submissions(gradebook: &Gradebook) -> ItemList {
    let grades = gradebook.list_without_submission();
    let item = (!grades.is_empty()).then(|| ListItem::for_students(&grades));
    ItemList::new(
        "missing",
        "No submission",
        "These students are on a roster, but in no download.",
        item,
    )
}

pub fn list_identical_programs(gradebook: &Gradebook) -> ItemList {
    let sets = gradebook.group_identical_programs();
    let items = sets.iter().map(|grades| ListItem::for_students(grades));
    let explanation = "The students on each line submitted the same bytes. To find edited copies, give `sources/` to a similarity checker.";
    ItemList::new("identical", "Identical programs", explanation, items)
}

/// Lists the students with accepted paths that are longer than optimal.
pub fn list_excess_moves(gradebook: &Gradebook) -> ItemList {
    let students = gradebook.list_with_excess_moves();
    let items = students.iter().map(|(grade, excess_moves)| ListItem {
        sentences: vec![format!(
            "{} in {}",
            format_count(excess_moves.iter().sum(), "extra move"),
            format_count(excess_moves.len(), "path")
        )],
        ..ListItem::for_students(&[grade])
    });
    let explanation = "These paths reach the goal, so they were accepted. Grading with `--shortest` would reject them.";
    ItemList::new(
        "suboptimal",
        "Paths longer than optimal",
        explanation,
        items,
    )
}
