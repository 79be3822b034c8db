use super::*;
use crate::identity::{link_attempts, split_paths};
use crate::imports::Import;
use crate::lms::{CanvasGradebook, MoodleWorksheet, Roster, get_feedback_file};

/// Matches a download of the comma-separated `paths` with `rosters`.
fn match_download(paths: &str, rosters: &mut Rosters) -> Vec<MatchedStudent> {
    let attempts = split_paths(paths).attempts;
    rosters.resolved_roster = rosters
        .roster
        .as_ref()
        .map(|roster| roster.resolve(attempts.iter()).unwrap());
    let mut submitters = Vec::new();
    link_attempts(
        &mut submitters,
        &Import::default(),
        0,
        attempts.into_iter().map(Into::into).collect(),
    );
    match_students(&submitters, rosters)
}

/// Returns `name#id=origin+origin` for each student, with their id in the roster `kind`, and `?` for
/// each review flag. Each origin is cut to its first path component.
fn describe_students(students: &[MatchedStudent], kind: RosterKind) -> Vec<String> {
    let descriptions = students.iter().map(|matched| {
        let files = matched
            .attempts
            .iter()
            .flat_map(|imported| &imported.attempt.files);
        let origins = Vec::from_iter(files.filter_map(|file| file.origin.split(['/', '_']).next()));
        let id = matched.roster_ids.get(&kind).map_or("", String::as_str);
        let flags = "?".repeat(matched.review_flags.len());
        format!("{}#{id}={}{flags}", matched.student.name, origins.join("+"))
    });
    descriptions.collect()
}

#[test]
fn namesakes_are_not_merged_by_a_roster() {
    let both = "Section A/Wei Li/a.c, Section B/Wei Li/a.c";
    let table: [(&str, &str, &[&str]); 7] = [
        (
            "id,name,section\n7,Wei Li,A",
            both,
            &["Wei Li#7=Section A", "Wei Li#=Section B?"],
        ),
        (
            "id,name,section\n7,Wei Li,A\n8,Wei Li,B",
            both,
            &["Wei Li#7=Section A", "Wei Li#8=Section B"],
        ),
        (
            "id,name\n7,Wei Li",
            both,
            &["Wei Li#=Section A?", "Wei Li#=Section B?", "Wei Li#7="],
        ),
        (
            "id,name,section\n7,Wei Li,A\n8,Bo,B",
            "Section B/Wei Li/a.c, Section B/Bo/a.c",
            &["Bo#8=Section B", "Wei Li#=Section B?", "Wei Li#7="],
        ),
        (
            "id,name,section\n7,Wei Li,CS-1",
            "Monday/Wei Li.c, Friday/Bo.c",
            &["Bo#=Friday?", "Wei Li#7=Monday"],
        ),
        (
            "id,name\n2024001,Ada",
            "2024001.c, Ada.pdf",
            &["Ada#2024001=2024001.c+Ada.pdf"],
        ),
        (
            "identifier,github_username,github_id,name\n2024001,al,900001,Ada\n2024002,,,",
            "hw-submissions/hw-al/a.c",
            &["2024002#2024002=", "Ada#2024001=hw-submissions"],
        ),
    ];
    for (roster, paths, expected) in table {
        let mut rosters = Rosters {
            roster: Some(Roster::parse(roster.as_bytes()).unwrap()),
            ..Rosters::default()
        };
        let students = match_download(paths, &mut rosters);
        assert_eq!(
            describe_students(&students, RosterKind::Roster),
            expected,
            "{roster}"
        );
    }
}

#[test]
fn moodle_team_matches_only_its_exact_group() {
    let worksheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n\
        Participant 1,A,Submitted,Group 1,,10\nParticipant 2,B,Submitted,\"Group 1, Tuesday\",,10\n\
        Participant 3,C,Submitted,Team C,,10\nParticipant 4,D,Submitted,Team C++,,10\n\
        Participant 5,E,Submitted,R&D,,10\nParticipant 6,F,Submitted,Ada's_team,,10\n\
        Participant 7,G,Submitted,X:Y,,10\nParticipant 8,H,Submitted,XY,,10";
    let mut rosters = Rosters {
        moodle: Some(MoodleWorksheet::parse(worksheet.as_bytes()).unwrap()),
        ..Rosters::default()
    };
    let names = [
        "Group 1_2",
        "Team C_4",
        "Ramp%3BD_11",
        "Adas team_12",
        "XY_13",
    ];
    let paths = names
        .map(|name| format!("{name}_assignsubmission_file/a.c"))
        .join(", ");
    let students = match_download(&paths, &mut rosters);
    assert_eq!(
        describe_students(&students, RosterKind::Moodle),
        [
            "A#1=Group 1",
            "C#3=Team C",
            "E#5=Ramp;D",
            "F#6=Adas team",
            "XY#=XY?"
        ]
    );
    let feedback = get_feedback_file(&students[0], &rosters).unwrap();
    assert_eq!(
        feedback.path,
        "Group 1_2_assignsubmission_file/feedback.html"
    );
}

#[test]
fn canvas_group_members_without_files_get_no_row() {
    let gradebook =
        "Student,ID,HW (1)\nPoints Possible,,10\n\"Lee, Ada\",5001,\n\"Berg, Bo\",5002,";
    for (paths, expected) in [
        (
            "owls_5001_900001_a.c",
            ["Berg, Bo#=?", "Lee, Ada#5001=owls"],
        ),
        (
            "leeada_5001_900001_a.c",
            ["Berg, Bo#5002=", "Lee, Ada#5001=leeada"],
        ),
    ] {
        let canvas = CanvasGradebook::parse(gradebook.as_bytes(), None).unwrap();
        let students = match_download(
            paths,
            &mut Rosters {
                canvas: Some(canvas),
                ..Rosters::default()
            },
        );
        assert_eq!(describe_students(&students, RosterKind::Canvas), expected);
    }
}

#[test]
fn canvas_feedback_names_an_attachment_that_can_carry_it() {
    for (paths, expected) in [
        (
            "al_5001_901_a.py, al_5001_902_report.pdf",
            Some("al_5001_901_feedback.html RenamedPage"),
        ),
        (
            "al_5001_901_main.zip, al_5001_902_a.py",
            Some("al_5001_901_feedback.zip ZippedPage"),
        ),
        (
            "team_2_5002_900002_a.py",
            Some("team_5002_900002_feedback.html RenamedPage"),
        ),
        (
            "LATE_anon_aB3x9_901_a.py",
            Some("anon_aB3x9_901_feedback.html RenamedPage"),
        ),
        ("al_5001_901_main.7z", None),
        ("al_5001_text.html", None),
        ("al5001_question_7_901_a.py", None),
    ] {
        let mut rosters = Rosters::default();
        let students = match_download(paths, &mut rosters);
        let file = get_feedback_file(&students[0], &rosters)
            .map(|file| format!("{} {:?}", file.path, file.format));
        assert_eq!(file.as_deref(), expected, "{paths}");
    }
}
