//! The steps from a judged result to a final score, as the student and the instructor read them.

use crate::decisions::Percent;
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, translate};
use judge_runner::selection::SelectionReason;
use std::fmt;

const MAX_LISTED_FILES: usize = 50;

/// One fact about what was judged or decided.
#[derive(Clone, Debug, PartialEq)]
pub enum AuditEntry {
    Team {
        team: String,
    },
    /// Attempt `number` of `count` was judged.
    Attempt {
        number: usize,
        count: usize,
    },
    Replaced {
        file: String,
    },
    Judged {
        entry: String,
        reason: SelectionReason,
    },
    UnusedFiles {
        files: Vec<String>,
    },
    /// No program could be judged, and the instructor accepted 0 points for it.
    NotJudged,
    LateDecided {
        is_late: bool,
    },
    /// `share` of the `lenient` score replaces the `judged` one.
    Lenient {
        judged: Points,
        lenient: Points,
        share: Percent,
    },
    ManualMark {
        part: String,
        points: Points,
        max_points: Points,
    },
    /// `penalty` of the `earned` points is deducted. `days` is set if the penalty depends on them.
    LatePenalty {
        earned: Points,
        penalty: Percent,
        days: Option<u32>,
    },
    Adjusted {
        points: f64,
    },
    ScoreSet {
        score: Points,
    },
    Comment {
        text: String,
    },
}

impl fmt::Display for AuditEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use AuditEntry::*;
        let text = match self {
            Team { team } => translate!("class-team", team = &**team),
            Attempt { number, count } => {
                translate!("class-attempt", number = *number, count = *count)
            }
            Replaced { file } => translate!("class-replaced", file = &**file),
            Judged {
                entry,
                reason: SelectionReason::OnlyCandidate,
            } => translate!("class-judged", file = &**entry),
            Judged { entry, reason } => translate!(
                "class-judged-because",
                file = &**entry,
                why = reason.to_string()
            ),
            UnusedFiles { files } => translate!("class-not-used", files = format_file_list(files)),
            NotJudged => translate!("class-not-judged"),
            LateDecided { is_late: true } => translate!("class-decided-late"),
            LateDecided { is_late: false } => translate!("class-decided-on-time"),
            Lenient {
                judged,
                lenient,
                share,
            } => {
                translate!(
                    "class-lenient",
                    judged = judged.to_string(),
                    lenient = lenient.to_string(),
                    share = share.to_string()
                )
            }
            ManualMark {
                part,
                points,
                max_points,
            } => {
                translate!(
                    "class-manual-mark",
                    part = &**part,
                    points = points.to_string(),
                    max = max_points.to_string()
                )
            }
            LatePenalty {
                earned,
                penalty,
                days: None,
            } => {
                translate!(
                    "class-late-penalty",
                    earned = earned.to_string(),
                    penalty = penalty.to_string()
                )
            }
            LatePenalty {
                earned,
                penalty,
                days: Some(days),
            } => {
                translate!(
                    "class-late-days-penalty",
                    earned = earned.to_string(),
                    penalty = penalty.to_string(),
                    days = *days
                )
            }
            Adjusted { points } => translate!("class-adjusted", points = format!("{points:+}")),
            ScoreSet { score } => translate!("class-score-set", score = score.to_string()),
            Comment { text } => translate!(
                "class-comment",
                text = Vec::from_iter(text.split_whitespace()).join(" ")
            ),
        };
        f.write_str(&escape_control_characters(&text))
    }
}

fn format_file_list(files: &[String]) -> String {
    match files
        .get(..MAX_LISTED_FILES)
        .filter(|listed| listed.len() < files.len())
    {
        Some(listed) => format!("{}, … ({})", listed.join(", "), files.len()),
        None => files.join(", "),
    }
}
