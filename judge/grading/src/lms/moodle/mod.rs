//! Moodle. A download has `<name>_<id>_assignsubmission_<plugin>` as a directory or as a file name
//! prefix. From version 4.1, the name and id of a team's submission are those of its group.

mod lateness;
mod worksheet;

pub use worksheet::MoodleWorksheet;

use super::file_names::{
    ParsedEntry, ParsedName, build_attempt, get_capture, group_entries, parse_entries,
};
use super::grade_sheet::{GradeSheet, GradeSheetRow, UploadContext};
use super::{FeedbackFile, FeedbackFormat, Lms, LmsDownload, LmsKind, Rosters};
use crate::identity::{
    Attempt, DownloadListing, MatchedStudent, RosterIndex, RosterMatch, Student, compile_pattern,
    contains_name, is_team_name,
};
use crate::late::{LateEvidence, UnknownLateness};
use crate::{ReviewFlag, RosterKind};
use regex_lite::Regex;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use worksheet::MoodleParticipant;

/// The characters that Moodle removes from a name in a download.
const REMOVED_CHARACTERS: [char; 10] = ['&', '<', '>', '"', '\'', ':', '/', '\\', '`', '|'];

static NAME_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(r"^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
});

pub struct Moodle;

impl Lms for Moodle {
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        let entries = parse_entries(listing.entries, parse_name);
        let groups = group_entries(entries, |entry| {
            (entry.parsed.id.clone(), entry.parsed.name.clone())
        });
        let attempts = Vec::from_iter(groups.iter().map(|group| build_moodle_attempt(group)));
        (!attempts.is_empty()).then(|| LmsDownload {
            attempts,
            metadata_paths: Vec::new(),
        })
    }

    fn has_internal_ids(&self) -> bool {
        true
    }

    fn get_default_lateness(&self, _: &Attempt) -> LateEvidence {
        LateEvidence::Unknown(UnknownLateness::NoWorksheet)
    }

    /// Links each student to a participant, and replaces each team by its members.
    fn match_students(
        &self,
        students: Vec<MatchedStudent>,
        rosters: &Rosters,
    ) -> Vec<MatchedStudent> {
        let Some(worksheet) = &rosters.moodle else {
            return students;
        };
        let entries = worksheet
            .participants
            .iter()
            .map(|participant| &participant.entry);
        let index = RosterIndex::new(RosterKind::Moodle, entries, &students);
        let teams = index_teams(worksheet);
        let mut matched = Vec::new();
        for mut student in students {
            let team = teams
                .get(&clean_name(&student.student.name))
                .filter(|_| student.lms == Some(LmsKind::Moodle));
            if let Some(members) = team {
                matched.extend(
                    members
                        .iter()
                        .map(|member| create_team_member(&student, member)),
                );
                continue;
            }
            match find_participant(&student, &index, worksheet) {
                Some(participant) => apply_participant(&mut student, participant),
                None => student.review_flags.push(ReviewFlag::NotListed {
                    list: RosterKind::Moodle,
                }),
            }
            matched.push(student);
        }
        unlink_contested_participants(&mut matched);
        matched
    }

    fn get_grade_file_name(&self) -> Option<&'static str> {
        Some("moodle.csv")
    }

    fn create_grade_sheet(
        &self,
        context: &UploadContext<'_>,
    ) -> Result<Option<GradeSheet>, String> {
        let Some(worksheet) = &context.rosters.moodle else {
            return Ok(None);
        };
        let student_indices = context.index_students(RosterKind::Moodle);
        if student_indices.is_empty() {
            let cause = "no submission belongs to a participant in the worksheet. For teams, it needs its group column";
            return Err(cause.to_owned());
        }
        let rows = worksheet
            .participants
            .iter()
            .map(|participant| GradeSheetRow {
                student_index: student_indices.get(&*participant.entry.id).copied(),
                lms_id: participant.entry.id.clone(),
                cells: participant.cells.clone(),
            });
        Ok(Some(GradeSheet {
            rows: rows.collect(),
            grade_column: worksheet.grade_column,
            comment_column: worksheet.comment_column,
            decimal_count: worksheet.decimal_count,
            allows_extra_credit: false,
            is_round_trip: true,
            has_decimal_comma: worksheet.has_decimal_comma,
            advice: Some(
                "Upload moodle.csv before feedback.zip: feedback files update the grade records, and Moodle then skips the worksheet's rows",
            ),
            ..GradeSheet::new(
                RosterKind::Moodle,
                worksheet.header.clone(),
                worksheet.max_grade,
            )
        }))
    }

    /// Moodle looks a directory up by the id that its download has, which is the group's id for a
    /// team. A participant id would reach another team or none.
    fn get_feedback_file(
        &self,
        student: &MatchedStudent,
        attempt: Option<&Attempt>,
        rosters: &Rosters,
    ) -> Option<FeedbackFile> {
        let (name, id) = match attempt {
            Some(attempt) => (&attempt.name, &attempt.id),
            None if rosters.moodle.as_ref()?.has_teams => return None,
            None => (
                &student.student.name,
                student.roster_ids.get(&RosterKind::Moodle)?,
            ),
        };
        // Before version 4.1 a directory's name ends in `_`, and the upload requires that.
        let mut origins = attempt
            .into_iter()
            .flat_map(|attempt| &attempt.files)
            .map(|file| &file.origin);
        let is_new_style = origins.any(|origin| {
            origin.contains("_assignsubmission_file/")
                || origin.contains("_assignsubmission_onlinetext/")
        });
        let suffix = if is_new_style { "" } else { "_" };
        (!id.is_empty()).then(|| FeedbackFile {
            path: format!(
                "{}_{id}_assignsubmission_file{suffix}/feedback.html",
                clean_name(name)
            ),
            format: if student.team.is_some() {
                FeedbackFormat::TeamPage
            } else {
                FeedbackFormat::Page
            },
        })
    }
}

fn parse_name(file_name: &str) -> Option<ParsedName> {
    let captures = file_name
        .contains("_assignsubmission_")
        .then(|| NAME_PATTERN.captures(file_name))??;
    Some(ParsedName {
        name: get_capture(&captures, "name"),
        id: get_capture(&captures, "id"),
        file_name: get_capture(&captures, "file"),
        ..ParsedName::default()
    })
}

/// Builds the attempt of `group`, and gives its online text the English file name, by which the
/// unpacker recognizes it. Language packs translate that name.
fn build_moodle_attempt(group: &[ParsedEntry<'_>]) -> Attempt {
    let mut attempt = build_attempt(LmsKind::Moodle, group);
    for file in &mut attempt.files {
        if let [name] = &mut file.entry.parts[..]
            && name.ends_with(".html")
            && file.origin.contains("_assignsubmission_onlinetext")
        {
            *name = "onlinetext.html".to_owned();
        }
    }
    attempt
}

/// Returns `name` as Moodle writes it in a file name.
fn clean_name(name: &str) -> String {
    let name: String = name
        .nfc()
        .filter(|character| !character.is_control())
        .collect();
    name.replace('_', " ")
        .replace(REMOVED_CHARACTERS, "")
        .trim()
        .to_owned()
}

/// Returns the members of each team by each name that its directory can have. Moodle escapes a
/// group's name for HTML before it cleans it, so `R&D` becomes `Ramp;D`. A name that two different
/// groups produce identifies neither.
fn index_teams(worksheet: &MoodleWorksheet) -> HashMap<String, Vec<&MoodleParticipant>> {
    let mut teams: HashMap<String, (BTreeSet<&str>, Vec<_>)> = HashMap::new();
    for participant in &worksheet.participants {
        for group in &participant.team_cells {
            let escaped = group
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            let with_quotes = escaped.replace('"', "&quot;").replace('\'', "&#039;");
            for name in BTreeSet::from([group, &escaped, &with_quotes].map(|name| clean_name(name)))
            {
                let (groups, members) = teams.entry(name).or_default();
                groups.insert(group);
                members.push(participant);
            }
        }
    }
    teams.retain(|name, (groups, _)| !name.is_empty() && groups.len() == 1);
    teams
        .into_iter()
        .map(|(name, (_, members))| (name, members))
        .collect()
}

fn create_team_member(team: &MatchedStudent, participant: &MoodleParticipant) -> MatchedStudent {
    let mut member = MatchedStudent {
        student: Student {
            name: participant.entry.name.clone(),
            id: participant.entry.id.clone(),
            slug: String::new(),
            ..team.student.clone()
        },
        team: match &participant.team_cells[..] {
            [group] => Some(group.clone()),
            _ => Some(team.student.name.clone()),
        },
        ..team.clone()
    };
    apply_participant(&mut member, participant);
    member
}

fn apply_participant(student: &mut MatchedStudent, participant: &MoodleParticipant) {
    student
        .roster_ids
        .insert(RosterKind::Moodle, participant.entry.id.clone());
    student.lateness = Some(participant.lateness.clone());
    student
        .aliases
        .extend(participant.entry.other_ids.iter().cloned());
}

/// Returns the row of `student`. A group's id can equal a participant's, so the name must agree too.
fn find_participant<'a>(
    student: &MatchedStudent,
    index: &RosterIndex<'_>,
    worksheet: &'a MoodleWorksheet,
) -> Option<&'a MoodleParticipant> {
    if student.lms != Some(LmsKind::Moodle) {
        return match index.find_student(student) {
            RosterMatch::ById(position) | RosterMatch::ByName(position) => {
                worksheet.participants.get(position)
            }
            _ => None,
        };
    }
    let Student { name, id, .. } = &student.student;
    let participant = worksheet.participants.get(index.find_by_own_id(id)?)?;
    let listed_name = &participant.entry.name;
    let is_same_person = contains_name(name, &clean_name(listed_name))
        || contains_name(name, listed_name)
        || contains_name(name, &clean_name(&worksheet.participant_prefix))
        || (listed_name.is_empty() && !is_team_name(name));
    is_same_person.then_some(participant)
}

/// Flags all `students` who are linked to the same participant, so that none of them is exported.
fn unlink_contested_participants(students: &mut [MatchedStudent]) {
    let mut link_counts: HashMap<String, usize> = HashMap::new();
    for id in students
        .iter()
        .filter_map(|student| student.roster_ids.get(&RosterKind::Moodle))
    {
        *link_counts.entry(id.clone()).or_default() += 1;
    }
    for student in students {
        if student
            .roster_ids
            .get(&RosterKind::Moodle)
            .is_some_and(|id| link_counts[id] > 1)
        {
            student.roster_ids.remove(&RosterKind::Moodle);
            student.review_flags.push(ReviewFlag::SeveralRows);
        }
    }
}
