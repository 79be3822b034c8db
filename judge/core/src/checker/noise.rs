//! Recognizes the scanned values that are not part of the answer: prompts and search traces.

use super::FormatError;
use super::field_selection::{LabelFit, TemplateField};
use super::scanner::{ScannedAnswer, ScannedValue, ValueLabel};
use std::collections::{BTreeMap, BTreeSet};

/// The maximum number of values of the first sample that are compared with the other samples.
const MAX_CONSTANT_CANDIDATES: usize = 100;

/// The label of a value, and whether that value is a path.
type TraceLabel = (ValueLabel, bool);

/// What one program prints apart from its answers.
#[derive(Clone, Default)]
pub struct NoiseFilter {
    /// Values that are in every output, such as the `u d l r` of a prompt.
    constants: Vec<ScannedAnswer>,
    /// Labels that have several different values in one output, and so belong to a search trace.
    trace_labels: BTreeSet<TraceLabel>,
}

impl NoiseFilter {
    /// Creates a filter from `scans`, the values in the program's outputs for several boards.
    pub fn from_scans(scans: &[Vec<ScannedAnswer>]) -> NoiseFilter {
        NoiseFilter {
            constants: find_constants(scans),
            trace_labels: scans
                .iter()
                .flat_map(|answers| find_trace_labels(answers))
                .collect(),
        }
    }

    /// Returns this filter with the trace labels of `answers`, the values in the output for one board.
    pub fn with_traces_of(&self, answers: &[ScannedAnswer]) -> NoiseFilter {
        let mut filter = self.clone();
        filter.trace_labels.extend(find_trace_labels(answers));
        filter
    }

    /// Removes constants and trace entries from `answers`. Returns an error if it removed any.
    pub fn remove_noise(
        &self,
        answers: &mut Vec<ScannedAnswer>,
        fields: &[TemplateField<'_>],
    ) -> Option<FormatError> {
        let original_count = answers.len();
        let last_line = answers
            .last()
            .filter(|last| last.label.is_alone && self.is_in_trace(last))
            .cloned();
        answers.retain(|answer| !self.is_noise(answer, fields));

        // After a trace of bare values, the answer is the last of them unless there is another.
        let has_answer = answers.iter().any(|answer| {
            answer.value == ScannedValue::Unsolvable
                || fields.iter().any(|field| field.rate_fit(answer).is_some())
        });
        if let Some(last) = last_line.filter(|_| !has_answer) {
            answers.extend(
                fields
                    .iter()
                    .any(|field| field.accepts(&last.value))
                    .then_some(last),
            );
        }
        (answers.len() < original_count).then_some(FormatError::ExtraText)
    }

    /// Returns true if `answer` is a trace entry or a constant. A constant that is labelled as one of
    /// `fields` is not noise, so that it cannot be passed over for a better value elsewhere.
    fn is_noise(&self, answer: &ScannedAnswer, fields: &[TemplateField<'_>]) -> bool {
        let is_path = matches!(answer.value, ScannedValue::Path(_));
        match fields
            .iter()
            .filter_map(|field| field.rate_fit(answer))
            .min()
        {
            Some(LabelFit::Exact) => false,
            _ if self.is_in_trace(answer) => true,
            Some(LabelFit::KeyWord) => false,
            Some(LabelFit::Plausible) if !is_path => false,
            _ => self
                .constants
                .iter()
                .any(|constant| is_same_entry(constant, answer)),
        }
    }

    fn is_in_trace(&self, answer: &ScannedAnswer) -> bool {
        answer.value != ScannedValue::Unsolvable
            && self.trace_labels.contains(&get_trace_label(answer))
    }
}

fn is_same_entry(first: &ScannedAnswer, second: &ScannedAnswer) -> bool {
    (&first.label, &first.value) == (&second.label, &second.value)
}

/// Returns the values that every one of `scans` has under the same label.
fn find_constants(scans: &[Vec<ScannedAnswer>]) -> Vec<ScannedAnswer> {
    let [first, others @ ..] = scans else {
        return Vec::new();
    };
    let (mut constants, mut follows_variable) = (Vec::new(), false);
    for answer in first.iter().take(MAX_CONSTANT_CANDIDATES) {
        let is_constant = !others.is_empty()
            && others
                .iter()
                .all(|scan| scan.iter().any(|other| is_same_entry(other, answer)));
        // A prompt may mention unsolvable boards. A bare claim, or one after the answer, is a
        // second answer.
        let is_second_answer =
            answer.value == ScannedValue::Unsolvable && (answer.label.is_alone || follows_variable);
        constants.extend((is_constant && !is_second_answer).then(|| answer.clone()));
        follows_variable |= !is_constant;
    }
    constants
}

fn get_trace_label(answer: &ScannedAnswer) -> TraceLabel {
    (
        answer.label.clone(),
        matches!(answer.value, ScannedValue::Path(_)),
    )
}

/// Returns the labels that have different values of one type in `answers`.
fn find_trace_labels(answers: &[ScannedAnswer]) -> BTreeSet<TraceLabel> {
    let (mut distinct_values, mut labels) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for answer in answers {
        let ScannedAnswer { value, label, .. } = answer;
        // Two values on lines of their own are two answers, and not yet a trace.
        let min_value_count = if label.is_alone { 3 } else { 2 };
        let values = distinct_values.entry(get_trace_label(answer)).or_default();
        if *value != ScannedValue::Unsolvable
            && values.len() < min_value_count
            && !values.contains(&value)
        {
            values.push(value);
            labels.extend((values.len() == min_value_count).then(|| get_trace_label(answer)));
        }
    }
    labels
}
