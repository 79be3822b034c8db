use super::*;

/// Returns the first participant and the columns of the worksheet `text`, or the error.
fn describe_worksheet(text: &str) -> String {
    match MoodleWorksheet::parse(text.as_bytes()) {
        Ok(worksheet) => {
            let MoodleParticipant {
                entry, lateness, ..
            } = &worksheet.participants[0];
            format!(
                "{} {} {lateness:?}: grade {} of {}, comment {:?}",
                entry.id,
                entry.name,
                worksheet.grade_column,
                worksheet.max_grade,
                worksheet.comment_column
            )
        }
        Err(error) => format!("{error:?}"),
    }
}

#[test]
fn finds_columns_in_any_order_and_language() {
    for (text, expected) in [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n\
             Participant 7,Ada,Submitted - 5 mins late,,20.00,",
            "7 Ada Late { seconds: Some(300) }: grade 3 of 20, comment Some(5)",
        ),
        (
            "Homework 3,,\n\nFull name;Feedback comments;Maximum grade;Group;Identifier;Grade\n\
             Ada;;20,00;Team 1;Participant 7;",
            "7 Ada OnTime: grade 5 of 20, comment Some(1)",
        ),
        (
            "Tehtävä 3\nTunniste,Nimi,Tila,Arvosana,Maksimi\n\
             Osallistuja 7,Ada,Lähetetty - 2 pv myöhässä,,5\nOsallistuja 8,Bo,Lähetetty,3,5",
            "7 Ada Unknown { status: \"Lähetetty - 2 pv myöhässä\" }: grade 3 of 5, comment None",
        ),
        (
            "Tunniste,Nimi,Tila,Arvosana,Maksimi,Muutettavissa,Palautettu,Teksti,Arvioitu,Palaute\n\
             Osallistuja 7,Ada,Lähetetty - 5 min myöhässä,,5,Kyllä,\"4. toukokuuta 2026, 10:05\",\"a;\nb;\",-,\n\
             Osallistuja 8,Bo,Ei palautusta,,5,Kyllä,-,,-,",
            "7 Ada Late { seconds: Some(300) }: grade 3 of 5, comment Some(9)",
        ),
        (
            "Identifier,Full name,ID number,Department,Status,Grade,Scale\n\
             Participant 7,Ada,,12,Submitted,,\"Fail\nPass\"",
            "NoGradeColumns",
        ),
        (
            "Tunniste,Nimi,Numero,Laitos,Tila,Arvosana,Asteikko\nOsallistuja 7,Ada,,12,Lähetetty,,\"1\n2\"",
            "NoGradeColumns",
        ),
        (
            "Identifier,Grade,Maximum grade\nParticipant 7,,20\nParticipant 8,,2O",
            "NoMaximum { row: 3, cell: \"2O\" }",
        ),
    ] {
        assert_eq!(describe_worksheet(text), expected);
    }
}
