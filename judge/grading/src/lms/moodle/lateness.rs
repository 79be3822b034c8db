//! Reads lateness from a Moodle status such as `Submitted for grading - 2 hours late - Graded`.
//! All word lists are in lower case.

use crate::identity::compile_pattern;
use crate::lms::Lateness;
use regex_lite::Regex;
use std::sync::LazyLock;

/// Words of a status without a submission. Its "overdue" time is measured to the export.
const MISSING_WORDS: [&str; 11] = [
    "no submission",
    "overdue",
    "keine abgabe",
    "没有提交",
    "未提交",
    "pas de travail",
    "sin entrega",
    "nenhum envio",
    "geen inzending",
    "nessuna consegna",
    "нет ответа",
];
const LATE_WORDS: [&str; 13] = [
    " late",
    "spät",
    "迟",
    "遲",
    "之后",
    "retard",
    " tard",
    " laat",
    "atras",
    "retraso",
    "ritardo",
    "опоздан",
    "遅",
];
/// Words of a time that is not a delay.
const OTHER_TIME_WORDS: [&str; 6] = ["extension", "early", "verlänger", "延期", "宽限", "提前"];
/// Words of the submission and grading states, which are unrelated to time.
const STATE_WORDS: [&str; 22] = [
    "submitted",
    "submission",
    "draft",
    "reopened",
    "graded",
    "marked",
    "marking",
    "review",
    "release",
    "abgegeben",
    "bewertet",
    "entwurf",
    "提交",
    "评分",
    "草稿",
    "remis",
    "noté",
    "enviado",
    "calificado",
    "avaliado",
    "ingestuurd",
    "beoordeeld",
];
/// The length of each unit in seconds, and the prefixes of its name, separated by spaces.
const UNITS: [(u64, &str); 5] = [
    (365 * 86_400, "year jahr año ano jaar 年"),
    (
        86_400,
        "day tag jour día dia die dag giorn gün päiv dzie dn den ngày дн день 天 日 일",
    ),
    (
        3_600,
        "hour stund heure hor uur uren or saat tunti godz hodin timm giờ ч 小时 小時 時間 시간",
    ),
    (60, "min dk dak phút мин 分 분"),
    (1, "sec sek seg sn saniye giây сек 秒 초"),
];

/// Returns the submission state with which `status` starts.
pub fn get_state(status: &str) -> &str {
    status.split(" - ").next().unwrap_or(status).trim()
}

/// Returns whether `text` contains a four-digit number, which in a status or a time cell is a year.
pub fn contains_year(text: &str) -> bool {
    text.split(|character: char| !character.is_ascii_digit())
        .any(|number| number.len() == 4)
}

/// Returns the lateness that `status` states, for a participant who has submitted files.
///
/// `usual_state` is the most common state in the worksheet. `has_submission_time` is whether the
/// row has a time of submission, if that column exists. With it no words need to be recognized: the
/// only numbers that Moodle adds to a submitted status are a delay and the date of an extension.
pub fn parse_status(
    status: &str,
    usual_state: &str,
    has_submission_time: Option<bool>,
) -> Lateness {
    let unknown = Lateness::Unknown {
        status: status.to_owned(),
    };
    let (status, usual_state) = (status.to_lowercase(), usual_state.to_lowercase());
    let is_known_state = contains_any(get_state(&status), &STATE_WORDS);
    if contains_any(&status, &MISSING_WORDS)
        || (has_submission_time == Some(false) && !is_known_state)
    {
        return unknown;
    }
    let is_submitted = has_submission_time == Some(true);
    let mut lateness = Lateness::OnTime;
    for part in status
        .split(" - ")
        .map(|part| part.trim_matches([' ', '-']))
    {
        let has_number = part.contains(char::is_numeric);
        if part.is_empty()
            || contains_any(part, &OTHER_TIME_WORDS)
            || (is_submitted && contains_year(part))
        {
            continue;
        } else if contains_any(part, &LATE_WORDS) || (is_submitted && has_number) {
            let seconds = parse_delay(part);
            return Lateness::Late { seconds };
        } else if has_number
            || !(is_submitted || part == usual_state || contains_any(part, &STATE_WORDS))
        {
            lateness = unknown.clone();
        }
    }
    lateness
}

fn contains_any(text: &str, words: &[&str]) -> bool {
    let text = format!(" {text}");
    words.iter().any(|word| text.contains(word))
}

/// Returns the delay in `text` in seconds, if all of its units are recognized.
fn parse_delay(text: &str) -> Option<u64> {
    static QUANTITY: LazyLock<Regex> = LazyLock::new(|| compile_pattern(r"(\d+)(\D*)"));
    let mut total_seconds: u64 = 0;
    let mut largest_unit = None;
    for captures in QUANTITY.captures_iter(text) {
        let word = captures[2].trim_start();
        let (unit, _) = UNITS
            .iter()
            .find(|(_, prefixes)| prefixes.split(' ').any(|prefix| word.starts_with(prefix)))?;
        total_seconds =
            total_seconds.checked_add(captures[1].parse::<u64>().ok()?.checked_mul(*unit)?)?;
        largest_unit = largest_unit.max(Some(*unit));
    }
    // Moodle prints only the two largest units, so `1 day` means 24 hours and up to 59 minutes. The
    // extra second makes that count as the start of a second day.
    total_seconds.checked_add(u64::from(largest_unit? > 60))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_delay_and_never_assumes_on_time() {
        let on_time = Some(Lateness::OnTime);
        let late = |seconds| Some(Lateness::Late { seconds });
        for (status, has_submission_time, expected) in [
            ("Submitted for grading -  - ", None, on_time.clone()),
            (
                "Submitted for grading - 2 hours 3 mins late - Graded",
                None,
                late(Some(7_381)),
            ),
            (
                "Submitted for grading - 10 mins late",
                None,
                late(Some(600)),
            ),
            (
                "Submitted for grading - 1 day late",
                None,
                late(Some(86_401)),
            ),
            (
                "Submitted for grading - Extension granted until: Monday, 4 May",
                None,
                on_time.clone(),
            ),
            ("No submission", None, None),
            ("Draft - Assignment is overdue by: 3 days", None, None),
            (
                "Pas de travail remis - Le devoir est en retard de : 3 jours",
                None,
                None,
            ),
            (
                "Zur Bewertung abgegeben - 1 Tag 2 Stunden später",
                None,
                late(Some(93_601)),
            ),
            ("已提交请评分 - 迟交2小时", None, late(Some(7_201))),
            ("Lähetetty", None, on_time.clone()),
            ("Lähetetty - 2 päivää myöhässä", None, None),
            ("Myöhässä", None, None),
            (
                "Lähetetty - 2 päivää myöhässä",
                Some(true),
                late(Some(172_801)),
            ),
            ("Lähetetty - 2 vrk myöhässä", Some(true), late(None)),
            (
                "Lähetetty - Arvioitu - Lisäaikaa 4. toukokuuta 2026",
                Some(true),
                on_time.clone(),
            ),
            ("Ei palautusta", Some(false), None),
        ] {
            let unknown = Lateness::Unknown {
                status: status.to_owned(),
            };
            let actual = parse_status(status, "Lähetetty", has_submission_time);
            assert_eq!(actual, expected.unwrap_or(unknown), "{status}");
        }
    }
}
