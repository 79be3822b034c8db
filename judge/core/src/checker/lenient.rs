//! Parses output that has format errors, for the lenient score.
//!
//! Lenient parsing relaxes the literal text of the answer template and the spelling of moves. The
//! parsed answer is then checked as usual, so a wrong or missing field is never tolerated.

use super::field_selection::{TemplateField, assign_fields, list_fields};
use super::format_hints::parse_ignoring_blank_lines;
use super::noise::NoiseFilter;
use super::scanner::{MoveSpelling, ScannedAnswer, ScannedValue, scan_output};
use crate::problem::{
    Captures, MatchError, OutputFormat, Placeholder, Template, TemplateMatcher, TemplateSegment,
    WrittenPath,
};
use crate::rules::Rules;
use crate::text::{Message, decode, message, truncate_middle};
use crate::verdict::{ProgramAnswer, Solution};
use puzzle::Instance;
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The scanner reads this many characters. It skips the middle of longer output, which is a trace.
const MAX_SCANNED_CHARACTERS: usize = 200_000;

static ANSI_ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-?]*[ -/]*[@-~]").expect("the pattern is constant"));

/// A deviation from the answer format that the lenient score tolerates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormatError {
    ExtraText,
    Labels,
    WaitsForEnter,
    Spelling(MoveSpelling),
    UnsolvableSynonym,
    LineBreaks,
    AnsiEscapes,
    ByteOrderMark,
}

/// The answer for each board of a run, and the format errors that were tolerated to parse them.
type LenientAnswers = (Vec<ProgramAnswer>, Vec<FormatError>);

/// Parses all outputs of one program in the same way.
#[derive(Default)]
pub struct LenientParser {
    /// True if line breaks are appended to the input, for a program that waits for Enter.
    pub appends_newline: bool,
    noise_filter: NoiseFilter,
    format_errors: Mutex<BTreeSet<FormatError>>,
}

impl LenientParser {
    /// Creates a parser from the program's outputs for `samples`, which are solvable boards at
    /// different distances.
    pub fn from_samples(
        rules: &Rules,
        samples: &[(Instance, Vec<u8>)],
        appends_newline: bool,
    ) -> LenientParser {
        let scans = samples
            .iter()
            .map(|(_, output)| scan(&rules.problem.output, &clean_output(output).0, 1).0);
        let scans = Vec::from_iter(scans);
        LenientParser {
            appends_newline,
            noise_filter: NoiseFilter::from_scans(&scans),
            format_errors: Mutex::new(BTreeSet::from_iter(
                appends_newline.then_some(FormatError::WaitsForEnter),
            )),
        }
    }

    /// Returns one answer for each of `instances`, or `None` if `output` is incomplete or ambiguous.
    pub fn parse_answers(
        &self,
        rules: &Rules,
        instances: &[Instance],
        output: &[u8],
    ) -> Option<Vec<ProgramAnswer>> {
        let format = &rules.problem.output;
        let (text, encoding_errors) = clean_output(output);
        let (answers, errors) = match (parse_strictly(format, instances, &text), instances) {
            (Some(answers), _) => (answers, Vec::new()),
            (None, [instance]) => self.parse_single(format, instance, &text)?,
            (None, _) => self.parse_several(format, instances, &text)?,
        };
        let mut recorded = self
            .format_errors
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        recorded.extend(errors.into_iter().chain(encoding_errors));
        Some(answers)
    }

    /// Returns the format errors in all outputs that were parsed.
    pub fn into_format_errors(self) -> BTreeSet<FormatError> {
        self.format_errors
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Parses the output of a run on one board, by its template if possible, and else by scanning.
    fn parse_single(
        &self,
        format: &OutputFormat,
        instance: &Instance,
        text: &str,
    ) -> Option<LenientAnswers> {
        let fields = list_fields(&format.answer).filter(|_| !format.moves.names_tile());
        let (mut answers, mut errors) = scan(format, text, 1);
        let noise_filter = self.noise_filter.with_traces_of(&answers);
        errors
            .extend(noise_filter.remove_noise(&mut answers, fields.as_deref().unwrap_or_default()));

        if fields
            .iter()
            .flatten()
            .any(|field| field.is_contradicted(&answers))
        {
            return None;
        }

        let claims_unsolvable = answers
            .iter()
            .any(|answer| answer.value == ScannedValue::Unsolvable);
        let matched = match_embedded_template(format, instance, text, fields.is_some());
        if claims_unsolvable {
            let has_solution = matched.is_some()
                || fields
                    .iter()
                    .flatten()
                    .any(|field| field.is_solution() && !field.find_best_fits(&answers).is_empty());
            errors.extend(check_unsolvable_wording(format, instance, text));
            errors.extend((answers.len() > 1).then_some(FormatError::ExtraText));
            return (!has_solution).then(|| (vec![Solution::Unsolvable.into()], errors));
        }
        // With one move on each line, the template matches only the first move, or none.
        let is_complete = |(answers, _): &LenientAnswers| !matches!(&answers[0].solution, Solution::Path(moves) if moves.len() <= 1);
        if matched.as_ref().is_some_and(is_complete) {
            return matched;
        }
        match (
            fields.and_then(|fields| select_answer(format, instance, &fields, &answers, errors)),
            matched,
        ) {
            (Some(selected), Some(matched)) if selected.0 == matched.0 => Some(matched),
            (selected, matched) => selected.or(matched),
        }
    }

    /// Parses the output of a run on several boards.
    fn parse_several(
        &self,
        format: &OutputFormat,
        instances: &[Instance],
        text: &str,
    ) -> Option<LenientAnswers> {
        if let Some(answers) = parse_ignoring_blank_lines(format, instances, text.as_bytes()) {
            return Some((answers, vec![FormatError::LineBreaks]));
        }
        // Without the template's layout, only answers of one field can be separated.
        let fields = list_fields(&format.answer)
            .filter(|fields| fields.len() == 1 && !format.moves.names_tile())?;
        let (mut scanned, mut errors) = scan(format, text, instances.len());
        errors.extend(self.noise_filter.remove_noise(&mut scanned, &fields));
        let best_fits = fields[0].find_best_fits(&scanned);
        let selected = scanned
            .iter()
            .enumerate()
            .filter(|(index, answer)| match answer.value {
                ScannedValue::Unsolvable => true,
                _ if best_fits.is_empty() => fields[0].accepts(&answer.value),
                _ => best_fits.binary_search(index).is_ok(),
            });
        let selected = Vec::from_iter(selected.map(|(_, answer)| answer));
        errors.extend((selected.len() < scanned.len()).then_some(FormatError::ExtraText));

        // The path of a solved board is empty, so the scanner cannot find it.
        let omits_solved = fields[0].is_path() && selected.len() < instances.len();
        let (mut selected, mut answers) = (selected.into_iter(), Vec::new());
        for instance in instances {
            let mut captures = Captures::default();
            if omits_solved && instance.start == instance.goal {
                captures.path = Some(WrittenPath::default());
            } else {
                let answer = selected.next()?;
                fields[0].store(&answer.value, &mut captures);
                errors.extend(answer.spelling.map(FormatError::Spelling));
                if answer.value == ScannedValue::Unsolvable {
                    errors.extend(check_unsolvable_wording(format, instance, text));
                }
            }
            answers.push(captures.into_answer(instance.start, format.move_cost));
        }
        errors.extend(errors.is_empty().then_some(FormatError::LineBreaks));
        selected.next().is_none().then_some((answers, errors))
    }
}

/// Decodes `output`, and removes a byte-order mark and ANSI escape sequences.
fn clean_output(output: &[u8]) -> (String, Vec<FormatError>) {
    let decoded = decode(output);
    let text = ANSI_ESCAPE.replace_all(&decoded, "").into_owned();
    let errors = [
        (text.len() < decoded.len()).then_some(FormatError::AnsiEscapes),
        encoding_rs::Encoding::for_bom(output).map(|_| FormatError::ByteOrderMark),
    ];
    (text, errors.into_iter().flatten().collect())
}

/// Returns the values in `text`, and `ExtraText` if it has other words too.
fn scan(
    format: &OutputFormat,
    text: &str,
    board_count: usize,
) -> (Vec<ScannedAnswer>, Vec<FormatError>) {
    let result = scan_output(
        format,
        &truncate_middle(text, MAX_SCANNED_CHARACTERS),
        board_count,
    );
    (
        result.answers,
        Vec::from_iter(result.has_other_words.then_some(FormatError::ExtraText)),
    )
}

fn parse_strictly(
    format: &OutputFormat,
    instances: &[Instance],
    text: &str,
) -> Option<Vec<ProgramAnswer>> {
    let text = text.as_bytes();
    if let [instance] = instances {
        return Some(vec![format.parse_answer(text, 1, instance).ok()?]);
    }
    let ranges = format.split_answers(text, instances.len(), instances[0].start.shape());
    (ranges.len() == instances.len()).then_some(())?;
    let answers = (1..).zip(instances).zip(ranges);
    answers
        .map(|((case, instance), range)| format.parse_answer(&text[range], case, instance).ok())
        .collect()
}

/// Matches the answer template with relaxed literals, or with other text around it.
///
/// A template without words has no anchor, so it is left to the scanner if `is_scannable`.
fn match_embedded_template(
    format: &OutputFormat,
    instance: &Instance,
    text: &str,
    is_scannable: bool,
) -> Option<LenientAnswers> {
    let segments = &format.answer.0;
    let has_words = segments
        .iter()
        .filter_map(TemplateSegment::as_literal)
        .any(|literal| literal.contains(char::is_alphabetic));
    (has_words || !is_scannable).then_some(())?;
    let wildcard = [TemplateSegment::Placeholder(Placeholder::Wildcard)];
    let line_break = [TemplateSegment::Literal("\n".to_owned())];
    let starts_with_field = segments.first()?.as_literal().is_none();
    let prefix = &line_break[..usize::from(starts_with_field)];
    let embedded = Template([&wildcard[..], prefix, segments, &line_break, &wildcard].concat());
    for (template, is_relaxed, errors) in [
        (&format.answer, true, &[FormatError::Labels][..]),
        (&embedded, false, &[FormatError::ExtraText]),
        (
            &embedded,
            true,
            &[FormatError::ExtraText, FormatError::Labels],
        ),
    ] {
        let matcher = TemplateMatcher {
            is_relaxed,
            ..format.create_matcher(1, instance.start.shape())
        };
        match matcher.match_template(template, text.as_bytes()) {
            Ok(captures) => {
                return Some((
                    vec![captures.into_answer(instance.start, format.move_cost)],
                    errors.to_vec(),
                ));
            }
            Err(MatchError::Ambiguous) => return None,
            Err(MatchError::NoMatch) => {}
        }
    }
    None
}

/// Builds the answer for `instance` from the scanned `answers`, adding to `errors`.
fn select_answer(
    format: &OutputFormat,
    instance: &Instance,
    fields: &[TemplateField<'_>],
    answers: &[ScannedAnswer],
    mut errors: Vec<FormatError>,
) -> Option<LenientAnswers> {
    let assignment = assign_fields(fields, answers)?;
    let mut captures = Captures::default();
    for (field, &index) in fields.iter().zip(&assignment) {
        match index.map(|index| &answers[index]) {
            Some(answer) => {
                field.store(&answer.value, &mut captures);
                errors.extend(answer.spelling.map(FormatError::Spelling));
            }
            // The path of a solved board is empty, so the scanner cannot find it.
            None if instance.start == instance.goal => captures.path = Some(WrittenPath::default()),
            None => return None,
        }
    }
    errors.extend(
        (answers.len() > assignment.iter().flatten().count()).then_some(FormatError::ExtraText),
    );
    // Only punctuation is left to differ from the template.
    let is_bare_path = format.answer == Template::from_placeholder(Placeholder::Path);
    let punctuation_error = if is_bare_path {
        FormatError::Spelling(MoveSpelling::Separators)
    } else {
        FormatError::Labels
    };
    errors.extend(errors.is_empty().then_some(punctuation_error));
    Some((
        vec![captures.into_answer(instance.start, format.move_cost)],
        errors,
    ))
}

/// Returns an error if `text` claims that `instance` is unsolvable in other words than the problem's.
fn check_unsolvable_wording(
    format: &OutputFormat,
    instance: &Instance,
    text: &str,
) -> Option<FormatError> {
    let expected = format.format_unsolvable(1, instance)?;
    (!text.contains(&expected)).then_some(FormatError::UnsolvableSynonym)
}

impl FormatError {
    pub fn describe(self) -> Message {
        message!(match self {
            FormatError::ExtraText => "hint-format-text",
            FormatError::Labels => "hint-format-labels",
            FormatError::WaitsForEnter => "hint-format-enter",
            FormatError::Spelling(MoveSpelling::Separators) => "hint-format-separators",
            FormatError::Spelling(MoveSpelling::LetterCase) => "hint-format-case",
            FormatError::Spelling(MoveSpelling::Words) => "hint-format-words",
            FormatError::Spelling(MoveSpelling::List) => "hint-format-list",
            FormatError::UnsolvableSynonym => "hint-format-unsolvable",
            FormatError::LineBreaks => "hint-format-lines",
            FormatError::AnsiEscapes => "hint-format-ansi",
            FormatError::ByteOrderMark => "hint-format-bom",
        })
    }
}

#[cfg(test)]
mod tests;
