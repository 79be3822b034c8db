//! Assigns the values that the scanner found to the fields of an answer template.
//!
//! A value is chosen by its label or by its position. This module never sees the board, so it cannot
//! prefer a value because it is the correct one.

use super::scanner::{ScannedAnswer, ScannedValue, normalize_word};
use crate::problem::{Captures, Placeholder, Template, TemplateSegment, WrittenPath};

/// Normalized words that label a number of moves.
const COUNT_WORDS: [&str; 9] = [
    "move", "step", "length", "depth", "distance", "cost", "answer", "result", "步",
];
/// Words that do not distinguish one label from another.
const STOP_WORDS: [&str; 15] = [
    "数", "为", "是", "a", "an", "the", "of", "is", "are", "in", "at", "to", "with", "number",
    "found",
];

/// How well the label of a value fits a field, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelFit {
    /// The same words as in the template.
    Exact,
    /// Contains the last significant word of the template's label.
    KeyWord,
    /// A path under any label, or a count that is alone on its line or has a usual label.
    Plausible,
}

/// A placeholder of the template, with the normalized words that label it.
pub struct TemplateField<'a> {
    segment: &'a TemplateSegment,
    label: Vec<String>,
}

/// Returns the fields of `template`, or `None` if it has one that the scanner cannot find.
pub fn list_fields(template: &Template) -> Option<Vec<TemplateField<'_>>> {
    use Placeholder::{Case, Cost, Count, Path, Statistic};
    let mut fields = Vec::new();
    for (index, segment) in template.0.iter().enumerate() {
        match segment.to_placeholder() {
            Some(Case | Cost | Count | Path | Statistic) => fields.push(TemplateField {
                segment,
                label: get_label(template, index),
            }),
            Some(placeholder) if !placeholder.is_wildcard() => return None,
            _ => {}
        }
    }
    Some(fields)
}

/// Returns the words before segment `index` on its line or, if there are none, the word after it.
fn get_label(template: &Template, index: usize) -> Vec<String> {
    let get_literal = |index: Option<usize>| template.0.get(index?)?.as_literal();
    let before = get_literal(index.checked_sub(1)).and_then(|text| text.split('\n').next_back());
    let after = get_literal(Some(index + 1)).and_then(|text| text.split('\n').next());
    match split_words(before.unwrap_or_default()) {
        words if words.is_empty() => split_words(after.unwrap_or_default())
            .into_iter()
            .take(1)
            .collect(),
        words => words,
    }
}

/// Splits `text` into normalized words as the scanner does: each non-ASCII letter is one word.
fn split_words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in text.chars() {
        match character {
            _ if character.is_ascii_alphabetic() => spaced.push(character),
            _ if character.is_alphabetic() => spaced.extend([' ', character, ' ']),
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(normalize_word).collect()
}

/// Returns the last significant word of `label`.
fn find_key_word(label: &[String]) -> Option<&String> {
    label
        .iter()
        .rfind(|word| word.starts_with(char::is_alphabetic) && !STOP_WORDS.contains(&word.as_str()))
}

impl TemplateField<'_> {
    /// Returns true if the field states a part of the solution, so that an unsolvable board has none.
    pub fn is_solution(&self) -> bool {
        matches!(
            self.segment.to_placeholder(),
            Some(Placeholder::Path | Placeholder::Count | Placeholder::Cost)
        )
    }

    pub fn is_path(&self) -> bool {
        self.segment.to_placeholder() == Some(Placeholder::Path)
    }

    /// Returns true if `value` has this field's type.
    pub fn accepts(&self, value: &ScannedValue) -> bool {
        match value {
            ScannedValue::Unsolvable => false,
            ScannedValue::Path(_) => self.is_path(),
            ScannedValue::Number(_) if matches!(self.segment, TemplateSegment::Statistic(_)) => {
                true
            }
            ScannedValue::Number(number) => !self.is_path() && number.fract() == 0.0,
        }
    }

    /// Returns how well `answer` fits this field, or `None` if nothing connects the two.
    pub fn rate_fit(&self, answer: &ScannedAnswer) -> Option<LabelFit> {
        self.accepts(&answer.value).then_some(())?;
        let (prefix, suffix) = (&answer.label.prefix, &answer.label.suffix);
        let key_word = find_key_word(&self.label);
        let mut nearest_words = find_key_word(prefix).into_iter().chain(suffix);
        let is_count = self.segment.to_placeholder() == Some(Placeholder::Count);
        if !self.label.is_empty() && *prefix == self.label {
            Some(LabelFit::Exact)
        } else if key_word
            .is_some_and(|word| prefix.contains(word) || suffix.as_ref() == Some(word))
        {
            Some(LabelFit::KeyWord)
        } else {
            let is_usual_count = is_count
                && (answer.label.is_alone
                    || nearest_words.any(|word| COUNT_WORDS.contains(&&**word)));
            (self.is_path() || is_usual_count).then_some(LabelFit::Plausible)
        }
    }

    /// Returns the indices of the `answers` that fit this field best.
    pub fn find_best_fits(&self, answers: &[ScannedAnswer]) -> Vec<usize> {
        let fits = Vec::from_iter(answers.iter().map(|answer| self.rate_fit(answer)));
        let best = fits.iter().flatten().min().copied();
        (0..answers.len())
            .filter(|&index| best.is_some() && fits[index] == best)
            .collect()
    }

    /// Returns true if `answers` has different values under this field's exact label.
    pub fn is_contradicted(&self, answers: &[ScannedAnswer]) -> bool {
        let mut exact = answers
            .iter()
            .filter(|answer| self.rate_fit(answer) == Some(LabelFit::Exact));
        exact
            .next()
            .is_some_and(|first| exact.any(|other| other.value != first.value))
    }

    /// Stores `value`, which this field accepts, in `captures`.
    pub fn store(&self, value: &ScannedValue, captures: &mut Captures) {
        match (self.segment, value) {
            (TemplateSegment::Statistic(name), &ScannedValue::Number(number)) => {
                _ = captures.statistics.insert(name.clone(), number)
            }
            (TemplateSegment::Placeholder(Placeholder::Count), &ScannedValue::Number(number)) => {
                captures.counts.push(number as usize)
            }
            (TemplateSegment::Placeholder(Placeholder::Cost), &ScannedValue::Number(number)) => {
                captures.cost = Some(number as usize)
            }
            (_, ScannedValue::Path(moves)) => {
                captures.path = Some(WrittenPath {
                    moves: moves.clone(),
                    tiles: Vec::new(),
                })
            }
            _ => {}
        }
    }
}

/// Returns, for each of `fields`, the index of its value in `answers`. A path that is absent has no
/// index. Returns `None` if a number is missing, or if two values fit a field equally and differ.
pub fn assign_fields(
    fields: &[TemplateField<'_>],
    answers: &[ScannedAnswer],
) -> Option<Vec<Option<usize>>> {
    let (mut assignment, mut is_used) = (Vec::new(), vec![false; answers.len()]);
    for field in fields {
        let indices = field.find_best_fits(answers);
        let agree = indices
            .windows(2)
            .all(|pair| answers[pair[0]].value == answers[pair[1]].value);
        (agree && indices.iter().all(|&index| !is_used[index])).then_some(())?;
        indices.iter().for_each(|&index| is_used[index] = true);
        assignment.push(indices.first().copied());
    }

    // Fields without a fitting label take the remaining numbers in order, if there is one for each.
    let open_fields = Vec::from_iter(
        (0..fields.len()).filter(|&index| assignment[index].is_none() && !fields[index].is_path()),
    );
    let fits_open_field = |answer: &ScannedAnswer| {
        open_fields
            .iter()
            .any(|&index| fields[index].accepts(&answer.value))
    };
    let remaining = Vec::from_iter(
        (0..answers.len()).filter(|&index| !is_used[index] && fits_open_field(&answers[index])),
    );
    (remaining.len() == open_fields.len()).then_some(())?;
    for (&field, &answer) in open_fields.iter().zip(&remaining) {
        fields[field]
            .accepts(&answers[answer].value)
            .then_some(())?;
        assignment[field] = Some(answer);
    }
    Some(assignment)
}
