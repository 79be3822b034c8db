//! From what was sent and the teacher's lists to the rows of the gradebook.

use super::attempt::SlugAllocator;
use super::lms_names::LmsKind;
use super::names::{contains_name, normalize_id, split_words};
use super::roster_index::{RosterIndex, RosterMatch};
use super::submitters::{ImportedAttempt, Submitter, combine_attempts};
use crate::ReviewFlag;
use crate::lms::{Lateness, MoodleParticipant, MoodleWorksheet, RosterEntry, Rosters};
use crate::review_flag::RosterKind;
use judge_core::text::{escape_control_characters, truncate_middle};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    pub id: String,
    #[serde(rename = "late")]
    pub is_late: bool,
    /// Names the student's saved result and feedback page. Unique, and safe on any file system.
    pub slug: String,
    #[serde(default)]
    pub section: String,
}

#[derive(Clone, Default)]
pub struct MatchedStudent {
    pub student: Student,
    /// Oldest first, and empty for a student who submitted nothing.
    pub attempts: Vec<ImportedAttempt>,
    /// Where the student's name and id came from, if they submitted something.
    pub lms: Option<LmsKind>,
    /// What else the lists and the download call them.
    pub aliases: Vec<String>,
    /// Set only where it is sure.
    pub canvas_id: Option<String>,
    pub moodle_id: Option<String>,
    pub team: Option<String>,
    /// What Moodle's worksheet says.
    pub lateness: Option<Lateness>,
    pub review_flags: Vec<ReviewFlag>,
}

impl Student {
    /// `Ada Lovelace (1815)`, printable.
    pub fn format_label(&self) -> String {
        let name = truncate_middle(&self.name, 60);
        escape_control_characters(&if self.id.is_empty() || self.id == self.name {
            name
        } else {
            format!("{name} ({})", self.id)
        })
    }
}

impl MatchedStudent {
    fn new(handin: &Submitter) -> MatchedStudent {
        let Submitter {
            name,
            id,
            slug,
            section,
            ..
        } = handin.clone();
        let is_unsure = |doubt: &ReviewFlag| matches!(doubt, ReviewFlag::CanvasId { .. });
        let is_users = handin.lms == LmsKind::Canvas
            && !handin.attempts[0].attempt.is_anonymous()
            && !handin.review_flags.iter().any(is_unsure);
        MatchedStudent {
            canvas_id: is_users.then(|| id.clone()),
            student: Student {
                name,
                id,
                slug,
                section,
                is_late: false,
            },
            attempts: handin.attempts.clone(),
            lms: Some(handin.lms),
            review_flags: handin.review_flags.clone(),
            ..MatchedStudent::default()
        }
    }

    /// Whether the id is the student's own choice, and not a site's.
    pub(super) fn has_manual_name(&self) -> bool {
        self.lms == Some(LmsKind::Manual)
    }

    fn apply_roster_entry(&mut self, person: &RosterEntry, list: RosterKind) {
        let student = &mut self.student;
        self.aliases
            .extend([student.name.clone(), student.id.clone(), person.id.clone()]);
        self.aliases.extend(person.other_ids.iter().cloned());
        if list == RosterKind::Canvas {
            self.canvas_id = Some(person.id.clone());
        }
        if student.id.is_empty()
            || (list == RosterKind::Roster && self.lms == Some(LmsKind::Manual))
        {
            student.id = person.id.clone();
        }
        for (own, listed) in [
            (&mut student.name, &person.name),
            (&mut student.section, &person.section),
        ] {
            if !listed.is_empty() {
                *own = listed.clone();
            }
        }
        self.review_flags.retain(|doubt| *doubt != ReviewFlag::NoId);
    }
}

/// Gives each of `all` the list's name for them, and adds those who sent nothing.
fn match_roster(
    all: Vec<MatchedStudent>,
    list: RosterKind,
    people: &[RosterEntry],
) -> Vec<MatchedStudent> {
    let directory = RosterIndex::new(list, people);
    let mut matched: Vec<_> = all
        .into_iter()
        .map(|one| (directory.find_student(&one), one))
        .collect();
    matched.sort_by_key(|(found, one)| {
        (
            !matches!(found, RosterMatch::Certain(_)),
            one.student.id.is_empty(),
        )
    });
    let mut placed: Vec<Option<MatchedStudent>> = vec![None; people.len()];
    let mut others = Vec::new();
    for (found, mut one) in matched {
        let (at, mistyped) = match found {
            RosterMatch::Certain(at) => (at, None),
            RosterMatch::MistypedId(at) if placed[at].is_none() => (
                at,
                Some(ReviewFlag::MistypedId {
                    typed: one.student.id.clone(),
                }),
            ),
            RosterMatch::Conflicting(at) => {
                one.review_flags.push(ReviewFlag::OthersId {
                    owner: people[at].name.clone(),
                });
                others.push(one);
                continue;
            }
            RosterMatch::MistypedId(_) | RosterMatch::None => {
                let is_nameless = one
                    .attempts
                    .iter()
                    .all(|imported| imported.attempt.is_anonymous());
                one.review_flags
                    .extend((!is_nameless).then_some(ReviewFlag::NotListed { list }));
                one.canvas_id.take_if(|_| list == RosterKind::Canvas);
                others.push(one);
                continue;
            }
        };
        match &mut placed[at] {
            Some(first) if first.has_manual_name() && one.has_manual_name() => {
                combine_attempts(&mut first.attempts, one.attempts)
            }
            Some(first) => {
                one.review_flags.push(ReviewFlag::Namesake {
                    others: vec![first.student.slug.clone()],
                });
                others.push(one);
            }
            place => {
                one.apply_roster_entry(&people[at], list);
                one.review_flags.extend(mistyped);
                *place = Some(one);
            }
        }
    }
    // Behind anonymous codes, nobody can be said to have sent nothing.
    let is_blind = others
        .iter()
        .flat_map(|one| &one.attempts)
        .any(|imported| imported.attempt.is_anonymous());
    let absent = |person: &RosterEntry| {
        let mut one = MatchedStudent::default();
        one.apply_roster_entry(person, list);
        (!is_blind).then_some(one)
    };
    let listed = placed
        .into_iter()
        .zip(people)
        .filter_map(|(one, person)| one.or_else(|| absent(person)));
    listed.chain(others).collect()
}

/// Ties each of `all` to a participant, and puts a team's members in its place.
fn match_moodle_worksheet(
    all: Vec<MatchedStudent>,
    sheet: &MoodleWorksheet,
) -> Vec<MatchedStudent> {
    let directory = RosterIndex::new(
        RosterKind::Moodle,
        sheet.participants.iter().map(|one| &one.person),
    );
    let mut teams: HashMap<String, Vec<&MoodleParticipant>> = HashMap::new();
    for participant in &sheet.participants {
        // A member of several groups has them all in one cell.
        let names = participant
            .groups
            .iter()
            .flat_map(|cell| cell.split(", ").chain([&**cell]));
        let names: BTreeSet<_> = names
            .map(|name| split_words(name).join(" "))
            .filter(|name| !name.is_empty())
            .collect();
        names
            .into_iter()
            .for_each(|name| teams.entry(name).or_default().push(participant));
    }
    let mut settled = Vec::new();
    for mut one in all {
        let Student { name, id, .. } = &one.student;
        let is_moodles = one.lms == Some(LmsKind::Moodle);
        if let Some(members) = teams
            .get(&split_words(name).join(" "))
            .filter(|_| is_moodles)
        {
            settled.extend(members.iter().map(
                |MoodleParticipant {
                     person, lateness, ..
                 }| MatchedStudent {
                    student: Student {
                        name: person.name.clone(),
                        id: person.id.clone(),
                        slug: String::new(),
                        ..one.student.clone()
                    },
                    moodle_id: Some(person.id.clone()),
                    team: Some(one.student.name.clone()),
                    lateness: Some(lateness.clone()),
                    ..one.clone()
                },
            ));
            continue;
        }
        let is_theirs = |at: &usize| {
            let listed = &directory.people[*at].name;
            contains_name(name, listed)
                || contains_name(name, &sheet.participant_prefix)
                || (listed.is_empty() && !super::is_team_name(name))
        };
        let found = match directory.find_student(&one) {
            _ if is_moodles => directory
                .by_own_id
                .get(&normalize_id(id))
                .copied()
                .filter(is_theirs),
            RosterMatch::Certain(at) => Some(at),
            _ => None,
        };
        match found.map(|at| &sheet.participants[at]) {
            Some(MoodleParticipant {
                person, lateness, ..
            }) => {
                one.moodle_id = Some(person.id.clone());
                one.lateness = Some(lateness.clone());
                one.aliases.extend(person.other_ids.iter().cloned());
            }
            None => one.review_flags.push(ReviewFlag::NotListed {
                list: RosterKind::Moodle,
            }),
        }
        settled.push(one);
    }
    let mut claims: HashMap<String, usize> = HashMap::new();
    settled
        .iter()
        .filter_map(|one| one.moodle_id.clone())
        .for_each(|id| *claims.entry(id).or_default() += 1);
    for one in &mut settled {
        if one.moodle_id.take_if(|id| claims[id] > 1).is_some() {
            one.review_flags.push(ReviewFlag::SeveralRows);
        }
    }
    settled
}

/// Everyone who sent something or is on the roster, in an order that does not depend on the downloads'.
pub fn match_students(handins: &[Submitter], lists: &Rosters) -> Vec<MatchedStudent> {
    let mut all: Vec<_> = handins.iter().map(MatchedStudent::new).collect();
    all.sort_by(|a, b| a.student.slug.cmp(&b.student.slug));
    if let Some(sheet) = &lists.moodle {
        all = match_moodle_worksheet(all, sheet);
    }
    if let Some(gradebook) = &lists.canvas {
        all = match_roster(all, RosterKind::Canvas, &gradebook.people);
    }
    if let Some(roster) = &lists.roster {
        all = match_roster(all, RosterKind::Roster, &roster.0);
    }
    let mut slugs = SlugAllocator::new(handins.iter().map(|submitter| &*submitter.slug));
    for MatchedStudent { student, .. } in &mut all {
        if student.name.is_empty() {
            student.name = student.id.clone();
        }
        if student.slug.is_empty() {
            student.slug = slugs.allocate("", &student.name, &student.id);
        }
    }
    all.sort_by_cached_key(|one| (one.student.name.to_lowercase(), one.student.slug.clone()));
    all
}
