//! Matches one section of an answer template: literal text and placeholders of bounded extent.

use super::cursor::{Cursor, is_label_filler, is_space};
use super::matcher::{Captures, MatchError, TemplateMatcher};
use super::move_format::WrittenPath;
use super::template::{Placeholder, TemplateSegment};
use std::ops::Range;

/// The maximum number of occurrences of one section. The limit bounds memory; more are reported as ambiguous.
const MAX_OCCURRENCES: usize = 1 << 20;

/// Matches one section at increasing positions of one text.
pub struct SectionMatcher<'a> {
    matcher: &'a TemplateMatcher<'a>,
    segments: &'a [TemplateSegment],
    must_end_text: bool,
    /// The end of the last `{path}` and of the last `{f_values}` that were read. A sequence that
    /// starts before that end is a suffix of one that was already tried. Rejecting it reads each
    /// byte once, and makes the longest sequence the only match.
    path_end: usize,
    f_values_end: usize,
}

impl<'a> SectionMatcher<'a> {
    pub fn new(
        matcher: &'a TemplateMatcher<'a>,
        segments: &'a [TemplateSegment],
        must_end_text: bool,
    ) -> SectionMatcher<'a> {
        SectionMatcher {
            matcher,
            segments,
            must_end_text,
            path_end: 0,
            f_values_end: 0,
        }
    }

    /// Returns the range of each occurrence in `text` that starts at one of `starts`.
    pub fn find_all(
        &mut self,
        text: &[u8],
        starts: Range<usize>,
    ) -> Result<Vec<Range<usize>>, MatchError> {
        let mut ranges = Vec::new();
        for start in starts {
            let cursor = Cursor::new(text, start);
            let is_skipped = match text.get(start) {
                // An empty occurrence at the end, such as an empty path, is only a fallback.
                None => !ranges.is_empty(),
                // Literals skip these bytes themselves. Starting at each of a run would be quadratic.
                Some(byte) if self.matcher.is_relaxed && start > 0 && is_label_filler(byte) => true,
                Some(byte) => is_space(byte) || cursor.splits_token(),
            };
            if !is_skipped {
                ranges.extend(
                    self.match_at(cursor, &mut Captures::default())
                        .map(|end| start..end),
                );
            }
            if ranges.len() > MAX_OCCURRENCES {
                return Err(MatchError::Ambiguous);
            }
        }
        Ok(ranges)
    }

    /// Matches the section at `cursor`, adding to `captures`. Returns the end of the match.
    pub fn match_at(&mut self, cursor: Cursor<'_>, captures: &mut Captures) -> Option<usize> {
        self.match_segments(self.segments, cursor, captures)
    }

    fn match_segments(
        &mut self,
        mut segments: &[TemplateSegment],
        mut cursor: Cursor<'_>,
        captures: &mut Captures,
    ) -> Option<usize> {
        while let [segment, following @ ..] = segments {
            match segment {
                TemplateSegment::Literal(text) => self.match_literal(text, &mut cursor)?,
                TemplateSegment::Placeholder(Placeholder::Path) => {
                    return self.match_path(following, cursor, captures);
                }
                TemplateSegment::Placeholder(placeholder) => {
                    self.read_field(*placeholder, &mut cursor, captures)?
                }
                TemplateSegment::Statistic(name) => {
                    let next_literal = following.first().and_then(TemplateSegment::as_literal);
                    let allows_grouping = !next_literal.is_some_and(|text| text.starts_with(','));
                    let value = cursor.read_number(allows_grouping)?;
                    captures.statistics.insert(name.clone(), value);
                }
            }
            segments = following;
        }
        let is_complete = match self.must_end_text {
            true => cursor.rest().is_empty(),
            false => !cursor.splits_token(),
        };
        is_complete.then_some(cursor.position)
    }

    fn match_literal(&self, text: &str, cursor: &mut Cursor<'_>) -> Option<()> {
        match self.matcher.is_relaxed {
            true => cursor.match_relaxed_literal(text),
            false => cursor.match_literal(text),
        }
    }

    /// Matches `{path}` and then the `following` segments.
    fn match_path(
        &mut self,
        following: &[TemplateSegment],
        start: Cursor<'_>,
        captures: &mut Captures,
    ) -> Option<usize> {
        (start.position >= self.path_end).then_some(())?;
        let mut cursor = start;
        let path = self.matcher.format.moves.read_path(&mut cursor);
        self.path_end = cursor.position;
        if path.move_count() > 0 {
            let previous = captures.clone();
            captures.path = Some(path);
            if let Some(end) = self.match_segments(following, cursor, captures) {
                return Some(end);
            }
            *captures = previous;
        }

        // What was read as a move may be the text after an empty path, like the `l` of `length: 0`.
        captures.path = Some(WrittenPath::default());
        let mut cursor = start;
        match following {
            // A wildcard must not turn an unreadable path into an empty one.
            [] if cursor.rest().first().is_some_and(u8::is_ascii_alphanumeric) => None,
            // An empty path on a line of its own may omit that line.
            [TemplateSegment::Literal(text), later @ ..]
                if text.starts_with('\n')
                    && cursor.is_at_line_start()
                    && !cursor.rest().starts_with(b"\n") =>
            {
                self.match_literal(&text[1..], &mut cursor)?;
                self.match_segments(later, cursor, captures)
            }
            _ => self.match_segments(following, cursor, captures),
        }
    }

    fn read_field(
        &mut self,
        placeholder: Placeholder,
        cursor: &mut Cursor<'_>,
        captures: &mut Captures,
    ) -> Option<()> {
        let TemplateMatcher {
            format,
            case,
            shape,
            ..
        } = *self.matcher;
        match placeholder {
            Placeholder::Case => _ = cursor.read_integer().filter(|&number| number == case)?,
            Placeholder::Count => captures.counts.push(cursor.read_integer()?),
            Placeholder::Cost => captures.cost = Some(cursor.read_integer()?),
            Placeholder::Value => captures.value = Some(cursor.read_number(false)?),
            Placeholder::Board => captures.board = Some(cursor.read_board(&format.board, shape)?),
            Placeholder::Goal => captures.goal = Some(cursor.read_board(&format.board, shape)?),
            Placeholder::FValues if cursor.position >= self.f_values_end => {
                captures.f_values = Some(cursor.read_number_list()?);
                self.f_values_end = cursor.position;
            }
            _ => return None,
        }
        Some(())
    }
}
