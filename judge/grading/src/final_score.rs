//! The arithmetic of a final score: leniency, manual marks, the late penalty, then the adjustment.

use crate::ReviewFlag;
use crate::audit::AuditEntry;
use crate::decisions::{Adjustment, Decision};
use crate::late::{LateStatus, compute_penalty};
use judge_core::score::Points;

/// A student's final score, and the steps that explain it.
#[derive(Clone, Default)]
pub struct FinalScore {
    /// `None` while the score is withheld.
    pub score: Option<Points>,
    pub max_score: Points,
    pub audit_entries: Vec<AuditEntry>,
}

/// A part of the assignment that a person marks.
#[derive(Clone, Debug)]
pub struct ManualPart {
    pub name: String,
    pub points: Points,
}

/// Everything that a final score is computed from.
pub struct ScoreInputs<'a> {
    /// The program's score, or `None` if there is none or a review flag withholds it.
    pub judged: Option<Points>,
    pub lenient: Option<Points>,
    /// Includes the points of `manual_parts`.
    pub max_score: Points,
    pub manual_parts: &'a [ManualPart],
    pub late_status: &'a LateStatus,
    pub class_decision: &'a Decision,
    pub own_decision: &'a Decision,
}

impl ScoreInputs<'_> {
    /// Computes the final score. It is withheld, and a flag is added to `flags`, if a mark is
    /// missing, the late penalty is unknown or it is above the maximum.
    pub fn compute_final_score(&self, flags: &mut Vec<ReviewFlag>) -> FinalScore {
        let mut audit_entries = Vec::new();
        let score = match self.own_decision.score {
            Some(score) => {
                audit_entries.push(AuditEntry::ScoreSet { score });
                Some(score)
            }
            None => self.apply_steps(&mut audit_entries, flags),
        };
        let score = score.filter(|&score| self.check_maximum(None, score, self.max_score, flags));
        if score.is_none() {
            // The student must not read a number that awaits confirmation.
            audit_entries.clear();
        }
        FinalScore {
            score,
            max_score: self.max_score,
            audit_entries,
        }
    }

    fn apply_steps(
        &self,
        audit_entries: &mut Vec<AuditEntry>,
        flags: &mut Vec<ReviewFlag>,
    ) -> Option<Points> {
        let mut score = self.apply_leniency(self.judged?, audit_entries);
        let marks = self.sum_manual_marks(audit_entries, flags);
        let penalty = compute_penalty(self.late_status, self.class_decision);
        score = [score, marks.unwrap_or_default()].into_iter().sum();
        // No penalty can lower a score of 0, so its size does not matter.
        match penalty {
            Err(cause) if score > Points::default() => {
                flags.push(ReviewFlag::UnknownLateness(cause));
                return None;
            }
            Ok(Some(penalty)) if score > Points::default() => {
                audit_entries.push(AuditEntry::LatePenalty {
                    earned: score,
                    penalty,
                    days: self.get_penalized_days(),
                });
                score = penalty.complement().apply_to(score);
            }
            _ => {}
        }
        if let Some(Adjustment(points)) = self.own_decision.adjust.filter(|adjust| adjust.0 != 0.0)
        {
            audit_entries.push(AuditEntry::Adjusted { points });
            score = Points::from((score.value() + points).max(0.0));
        }
        marks.and(Some(score))
    }

    fn apply_leniency(&self, judged: Points, audit_entries: &mut Vec<AuditEntry>) -> Points {
        match self
            .own_decision
            .lenient
            .or(self.class_decision.lenient)
            .zip(self.lenient)
        {
            Some((share, lenient)) if share.apply_to(lenient) > judged => {
                audit_entries.push(AuditEntry::Lenient {
                    judged,
                    lenient,
                    share,
                });
                share.apply_to(lenient)
            }
            _ => judged,
        }
    }

    /// Returns the sum of the marks, or `None` if one is missing or too high.
    fn sum_manual_marks(
        &self,
        audit_entries: &mut Vec<AuditEntry>,
        flags: &mut Vec<ReviewFlag>,
    ) -> Option<Points> {
        let mut marks = Vec::new();
        for ManualPart {
            name,
            points: max_points,
        } in self.manual_parts
        {
            let Some(&points) = self.own_decision.marks.get(name) else {
                flags.push(ReviewFlag::MissingMark { part: name.clone() });
                continue;
            };
            if self.check_maximum(Some(name), points, *max_points, flags) {
                audit_entries.push(AuditEntry::ManualMark {
                    part: name.clone(),
                    points,
                    max_points: *max_points,
                });
                marks.push(points);
            }
        }
        (marks.len() == self.manual_parts.len()).then(|| marks.into_iter().sum())
    }

    fn get_penalized_days(&self) -> Option<u32> {
        match self.late_status {
            LateStatus::Late { days } if self.class_decision.late_penalty?.is_per_day => *days,
            _ => None,
        }
    }

    /// Returns true if `points`, the total or the mark for `part`, is at most `max_points` plus the
    /// extra credit. Otherwise adds a flag.
    fn check_maximum(
        &self,
        part: Option<&str>,
        points: Points,
        max_points: Points,
        flags: &mut Vec<ReviewFlag>,
    ) -> bool {
        let extra_credit = self
            .own_decision
            .extra_credit
            .or(self.class_decision.extra_credit);
        let is_allowed = points <= extra_credit.into_iter().chain([max_points]).sum();
        if !is_allowed {
            flags.push(ReviewFlag::AboveMaximum {
                part: part.map(str::to_owned),
                points,
                max_points,
            });
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decisions::DecisionsFile;
    use crate::late::UnknownLateness;
    use judge_core::yaml::YamlDocument;

    /// Returns the final score out of 100, or the name of the first flag. The lenient score is 60.
    fn compute(
        judged: Option<f64>,
        status: &LateStatus,
        manual_points: Option<f64>,
        class: &str,
        own: &str,
    ) -> String {
        let text = format!("{{students: {{a: {{{own}}}}}, {class}}}");
        let file: DecisionsFile = YamlDocument::new("d".as_ref(), &text).parse().unwrap();
        let manual_part = manual_points.map(|points| ManualPart {
            name: "report".to_owned(),
            points: points.into(),
        });
        let inputs = ScoreInputs {
            judged: judged.map(Points::from),
            lenient: Some(Points::from(60.0)),
            max_score: Points::from(100.0),
            manual_parts: manual_part.as_slice(),
            late_status: status,
            class_decision: &file.class,
            own_decision: &file.students[0].1,
        };
        let mut flags = Vec::new();
        match (inputs.compute_final_score(&mut flags).score, &flags[..]) {
            (Some(score), []) => score.to_string(),
            (None, _) => format!("{flags:?}")
                .split([' ', '('])
                .next()
                .unwrap()
                .trim_matches(['[', ']'])
                .to_owned(),
            _ => panic!("a score with flags: {text}"),
        }
    }

    #[test]
    fn steps_apply_in_order() {
        let (on_time, late) = (LateStatus::OnTime, LateStatus::Late { days: Some(2) });
        let unknown = LateStatus::Unknown(UnknownLateness::NoWorksheet);
        for (judged, status, class, own, expected) in [
            (Some(50.0), &late, "", "", "50"),
            (Some(50.0), &late, "late_penalty: 20%", "", "40"),
            (Some(50.0), &late, "late_penalty: 20%/day", "", "30"),
            (Some(50.0), &on_time, "late_penalty: 20%", "", "50"),
            (
                Some(50.0),
                &unknown,
                "late_penalty: 20%",
                "",
                "UnknownLateness",
            ),
            (Some(0.0), &unknown, "late_penalty: 20%", "", "0"),
            (Some(50.0), &unknown, "", "", "50"),
            (
                Some(10.0),
                &late,
                "late_penalty: 50%, lenient: 80%",
                "adjust: -5",
                "19",
            ),
            (Some(50.0), &on_time, "lenient: 50%", "", "50"),
            (Some(10.0), &on_time, "lenient: 80%", "lenient: 0%", "10"),
            (Some(50.0), &on_time, "", "lenient: 100%", "60"),
            (Some(3.0), &on_time, "", "adjust: -5", "0"),
            (None, &on_time, "", "adjust: 5", ""),
            (
                None,
                &late,
                "late_penalty: 20%",
                "adjust: 5, score: 85",
                "85",
            ),
            (None, &on_time, "", "score: 850", "AboveMaximum"),
            (Some(100.0), &on_time, "extra_credit: 5", "adjust: 5", "105"),
            (
                Some(100.0),
                &on_time,
                "extra_credit: 5",
                "adjust: 50",
                "AboveMaximum",
            ),
        ] {
            assert_eq!(
                compute(judged, status, None, class, own),
                expected,
                "{class}; {own}"
            );
        }
    }

    #[test]
    fn manual_marks_complete_the_score() {
        let late = LateStatus::Late { days: Some(1) };
        for (class, own, expected) in [
            ("", "marks: {report: 30}", "100"),
            ("late_penalty: 10%/day", "marks: {report: 20}", "81"),
            ("", "", "MissingMark"),
            ("", "marks: {report: 31}", "AboveMaximum"),
            ("", "marks: {report: 31}, extra_credit: 1", "101"),
            ("", "score: 80", "80"),
        ] {
            assert_eq!(
                compute(Some(70.0), &late, Some(30.0), class, own),
                expected,
                "{class}; {own}"
            );
        }
    }
}
