//! Matches a program's output against an answer template, in time linear in the output's size.
//!
//! The template is split into *sections* at its unbounded placeholders (`{...}`, `{rest}`, `{states}`
//! and `{paths}`), and the text between two sections is a *gap*. Every occurrence of every section
//! is found, and those that cannot be part of a whole match are discarded. If the remaining
//! occurrences of a section capture different values, the match is ambiguous.

use super::cursor::Cursor;
use super::move_format::WrittenPath;
use super::section_matcher::SectionMatcher;
use super::states::extract_states;
use super::template::{Placeholder, Template, TemplateSegment};
use super::{OutputFormat, trim_whitespace};
use crate::verdict::{StateClaims, Statistics};
use puzzle::{Board, Shape};
use std::ops::Range;

/// The values of the placeholders in one match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captures {
    /// One for each `{count}`.
    pub counts: Vec<usize>,
    pub cost: Option<usize>,
    pub value: Option<f64>,
    pub board: Option<Board>,
    pub goal: Option<Board>,
    pub path: Option<WrittenPath>,
    pub paths: Option<Vec<WrittenPath>>,
    pub states: Option<Vec<Board>>,
    /// One for each of `states`, if the problem has a `state` template.
    pub state_claims: Vec<StateClaims>,
    /// One for each of `states`, if the `state` template has `{path}`.
    pub state_paths: Vec<WrittenPath>,
    pub f_values: Option<Vec<f64>>,
    pub statistics: Statistics,
}

/// The reason why output yields no values for a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchError {
    NoMatch,
    /// The template matches in several ways that capture different values.
    Ambiguous,
}

/// Matches templates for one board of a run.
#[derive(Clone, Copy)]
pub struct TemplateMatcher<'a> {
    pub format: &'a OutputFormat,
    /// The value that `{case}` must have.
    pub case: usize,
    pub shape: Shape,
    /// Ignores letter case and punctuation in literal text, for lenient checking.
    pub is_relaxed: bool,
}

/// Adjacent unbounded placeholders, with only whitespace between them.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// `{states}` or `{paths}`, if the gap holds one.
    content: Option<Placeholder>,
    has_wildcard: bool,
}

/// Splits `template` into sections and the gaps between them. There is one more section than gaps.
fn split_template(template: &Template) -> (Vec<&[TemplateSegment]>, Vec<Gap>) {
    let (mut sections, mut gaps, mut start) = (Vec::new(), Vec::<Gap>::new(), 0);
    for (index, segment) in template.0.iter().enumerate() {
        let Some(placeholder) = segment
            .to_placeholder()
            .filter(|found| found.is_unbounded())
        else {
            continue;
        };
        let section = &template.0[start..index];
        let is_blank = section.iter().all(|segment| {
            segment
                .as_literal()
                .is_some_and(|text| text.trim().is_empty())
        });
        let mut gap = gaps.pop_if(|_| is_blank).unwrap_or_else(|| {
            sections.push(section);
            Gap::default()
        });
        match placeholder.is_wildcard() {
            true => gap.has_wildcard = true,
            false => gap.content = Some(placeholder),
        }
        gaps.push(gap);
        start = index + 1;
    }
    sections.push(&template.0[start..]);
    (sections, gaps)
}

impl TemplateMatcher<'_> {
    /// Matches `template` against the whole of `text`, ignoring whitespace at both ends.
    pub fn match_template(&self, template: &Template, text: &[u8]) -> Result<Captures, MatchError> {
        let text = trim_whitespace(text);
        let mut captures = Captures::default();
        if !template.placeholders().any(Placeholder::is_unbounded) {
            let end = SectionMatcher::new(self, &template.0, true)
                .match_at(Cursor::new(text, 0), &mut captures);
            return end.map(|_| captures).ok_or(MatchError::NoMatch);
        }
        let (sections, gaps) = split_template(template);
        let occurrences = self.find_feasible_occurrences(&sections, text)?;
        for (index, (section, ranges)) in sections.iter().zip(&occurrences).enumerate() {
            let alternatives = ranges.iter().map(|range| {
                let mut extended = Captures::default();
                SectionMatcher::new(self, section, index == gaps.len())
                    .match_at(Cursor::new(text, range.start), &mut extended);
                Some(extended)
            });
            captures.merge(require_agreement(alternatives)?);
        }
        for (gap, neighbors) in gaps.iter().zip(occurrences.windows(2)) {
            let extents = get_gap_extents(&neighbors[0], &neighbors[1]);
            let alternatives = extents
                .into_iter()
                .map(|extent| self.parse_gap(*gap, &text[extent]));
            captures.merge(require_agreement(alternatives)?);
        }
        Ok(captures)
    }

    /// Returns, for each of `sections`, the ranges of `text` that it has in some whole match.
    fn find_feasible_occurrences(
        &self,
        sections: &[&[TemplateSegment]],
        text: &[u8],
    ) -> Result<Vec<Vec<Range<usize>>>, MatchError> {
        let (mut occurrences, mut min_start) = (Vec::new(), 0);
        for (index, section) in sections.iter().enumerate() {
            let starts = match (index, section) {
                (0, _) => 0..1,
                (_, []) => text.len()..text.len() + 1,
                _ => min_start..text.len() + 1,
            };
            let ranges = SectionMatcher::new(self, section, index + 1 == sections.len())
                .find_all(text, starts)?;
            min_start = ranges
                .iter()
                .map(|range| range.end)
                .min()
                .ok_or(MatchError::NoMatch)?;
            occurrences.push(ranges);
        }
        let mut max_end = text.len();
        for ranges in occurrences.iter_mut().rev() {
            ranges.retain(|range| range.end <= max_end);
            max_end = ranges.last().map_or(0, |range| range.start);
        }
        Ok(occurrences)
    }

    fn parse_gap(&self, gap: Gap, text: &[u8]) -> Option<Captures> {
        let mut captures = Captures::default();
        match (gap.content, &self.format.state) {
            (None, _) => {}
            (Some(Placeholder::Paths), _) => {
                let line = [TemplateSegment::Placeholder(Placeholder::Path)];
                let entries = self.parse_entries(&line, text, gap.has_wildcard)?;
                captures.paths = entries.into_iter().map(|entry| entry.path).collect();
            }
            (_, Some(state)) => {
                let entries = self.parse_entries(&state.0, text, gap.has_wildcard)?;
                let boards = Vec::from_iter(entries.iter().filter_map(|entry| entry.board));
                captures.states = Some((!boards.is_empty()).then_some(boards)?);
                captures.state_claims = entries.iter().map(Captures::to_state_claims).collect();
                captures.state_paths = entries.into_iter().filter_map(|entry| entry.path).collect();
            }
            (_, None) => {
                captures.states = Some(extract_states(
                    text,
                    &self.format.board,
                    self.shape,
                    gap.has_wildcard,
                )?);
            }
        }
        Some(captures)
    }

    /// Parses `text` as repetitions of `entry`, each of which ends its line. A line that does not
    /// match is skipped if `allows_other_text`, and is an error otherwise.
    fn parse_entries(
        &self,
        entry: &[TemplateSegment],
        text: &[u8],
        allows_other_text: bool,
    ) -> Option<Vec<Captures>> {
        let (mut cursor, mut entries) = (Cursor::new(text, 0), Vec::new());
        let mut matcher = SectionMatcher::new(self, entry, false);
        loop {
            cursor.skip_while(u8::is_ascii_whitespace);
            if cursor.rest().is_empty() {
                return Some(entries);
            }
            let mut captures = Captures::default();
            let end = matcher.match_at(cursor, &mut captures);
            match end.filter(|&end| {
                Cursor::new(text, end).match_literal("\n").is_some() && end > cursor.position
            }) {
                Some(end) => {
                    cursor.position = end;
                    entries.push(captures);
                }
                None if allows_other_text => _ = cursor.skip_while(|&byte| byte != b'\n'),
                None => return None,
            }
        }
    }
}

/// Returns the widest and, if it differs, the narrowest range between an occurrence in `left` and
/// one in `right`.
fn get_gap_extents(left: &[Range<usize>], right: &[Range<usize>]) -> Vec<Range<usize>> {
    let (starts, ends) = (
        left.iter().map(|range| range.end),
        right.iter().map(|range| range.start),
    );
    let bounds = [
        (starts.clone().min(), ends.clone().max()),
        (starts.max(), ends.min()),
    ];
    let mut extents: Vec<_> = bounds
        .into_iter()
        .filter_map(|(start, end)| Some(start?..end?.max(start?)))
        .collect();
    extents.dedup();
    extents
}

/// Returns the one value that all `alternatives` have. `None` stands for a failed match.
fn require_agreement(
    mut alternatives: impl Iterator<Item = Option<Captures>>,
) -> Result<Captures, MatchError> {
    let first = alternatives.next().flatten();
    match alternatives.all(|other| other == first) {
        true => first.ok_or(MatchError::NoMatch),
        false => Err(MatchError::Ambiguous),
    }
}

impl Captures {
    /// Adds the values of `other`, which come from another part of the same template.
    fn merge(&mut self, other: Captures) {
        self.counts.extend(other.counts);
        self.cost = self.cost.or(other.cost);
        self.value = self.value.or(other.value);
        self.board = self.board.or(other.board);
        self.goal = self.goal.or(other.goal);
        self.path = self.path.take().or(other.path);
        self.paths = self.paths.take().or(other.paths);
        self.states = self.states.take().or(other.states);
        self.state_claims.extend(other.state_claims);
        self.state_paths.extend(other.state_paths);
        self.f_values = self.f_values.take().or(other.f_values);
        self.statistics.extend(other.statistics);
    }

    fn to_state_claims(&self) -> StateClaims {
        StateClaims {
            count: self.counts.first().copied(),
            cost: self.cost,
            value: self.value,
        }
    }
}
