//! Text with `{placeholders}`, used both to write and to parse inputs and answers.

use serde::de::{self, Deserialize, Deserializer, Visitor};
use std::fmt;
use std::str::FromStr;

const STATISTIC_PREFIX: &str = "stat:";
const MAX_STATISTIC_NAME_LENGTH: usize = 40;

/// A variable part of a [`Template`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    /// The start board.
    Board,
    Goal,
    /// The side length of a square board.
    Size,
    Rows,
    Columns,
    /// The number of boards in the run.
    Total,
    /// The 1-based number of a board in its run.
    Case,
    /// A number of moves.
    Count,
    /// The total cost of a path's moves.
    Cost,
    /// A heuristic's value.
    Value,
    Path,
    /// Every shortest path, one on each line.
    Paths,
    /// Every board from the start to the goal.
    States,
    /// For each board of the path, its cost from the start plus its Manhattan distance.
    FValues,
    /// The tile that a move slides.
    Tile,
    /// A named number. [`TemplateSegment::Statistic`] holds the name.
    Statistic,
    /// Any text, possibly empty.
    Wildcard,
    /// A wildcard that must end the template.
    Rest,
}

/// Each placeholder with the text between its braces.
const PLACEHOLDER_NAMES: [(Placeholder, &str); 18] = [
    (Placeholder::Board, "board"),
    (Placeholder::Goal, "goal"),
    (Placeholder::Size, "size"),
    (Placeholder::Rows, "rows"),
    (Placeholder::Columns, "columns"),
    (Placeholder::Total, "total"),
    (Placeholder::Case, "case"),
    (Placeholder::Count, "count"),
    (Placeholder::Cost, "cost"),
    (Placeholder::Value, "value"),
    (Placeholder::Path, "path"),
    (Placeholder::Paths, "paths"),
    (Placeholder::States, "states"),
    (Placeholder::FValues, "f_values"),
    (Placeholder::Tile, "tile"),
    (Placeholder::Statistic, "stat:NAME"),
    (Placeholder::Wildcard, "..."),
    (Placeholder::Rest, "rest"),
];

impl Placeholder {
    /// Returns true if the placeholder matches any text.
    pub fn is_wildcard(self) -> bool {
        matches!(self, Placeholder::Wildcard | Placeholder::Rest)
    }

    /// Returns true if the placeholder's extent is determined only by the text around it.
    pub fn is_unbounded(self) -> bool {
        self.is_wildcard() || matches!(self, Placeholder::States | Placeholder::Paths)
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = PLACEHOLDER_NAMES.iter().find(|(known, _)| known == self);
        write!(f, "{{{}}}", entry.map_or("", |(_, name)| name))
    }
}

/// One element of a [`Template`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateSegment {
    Literal(String),
    Placeholder(Placeholder),
    /// `{stat:NAME}`, with its name.
    Statistic(String),
}

impl TemplateSegment {
    /// Returns the segment's placeholder, or `None` for literal text.
    pub fn to_placeholder(&self) -> Option<Placeholder> {
        match self {
            TemplateSegment::Literal(_) => None,
            TemplateSegment::Placeholder(placeholder) => Some(*placeholder),
            TemplateSegment::Statistic(_) => Some(Placeholder::Statistic),
        }
    }

    /// Returns the segment's text, or `None` for a placeholder.
    pub fn as_literal(&self) -> Option<&str> {
        match self {
            TemplateSegment::Literal(text) => Some(text),
            _ => None,
        }
    }

    /// Parses `name`, the text between the braces of a placeholder.
    fn parse_placeholder(name: &str) -> Result<TemplateSegment, TemplateError> {
        if name.to_ascii_lowercase().starts_with(STATISTIC_PREFIX) {
            let statistic = &name[STATISTIC_PREFIX.len()..];
            let is_valid = (1..=MAX_STATISTIC_NAME_LENGTH).contains(&statistic.chars().count())
                && statistic.starts_with(char::is_alphabetic)
                && statistic
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_-".contains(c));
            return match is_valid {
                true => Ok(TemplateSegment::Statistic(statistic.to_owned())),
                false => Err(TemplateError::InvalidStatisticName(statistic.to_owned())),
            };
        }
        let mut entries = PLACEHOLDER_NAMES.iter();
        match entries.find(|(_, known)| known.eq_ignore_ascii_case(name)) {
            Some((placeholder, _)) => Ok(TemplateSegment::Placeholder(*placeholder)),
            None => Err(TemplateError::UnknownPlaceholder(name.to_owned())),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(inline, extend("type" = ["string", "number"]))]
pub struct Template(#[schemars(with = "String")] pub Vec<TemplateSegment>);

/// The reason why text is not a valid [`Template`].
#[derive(Debug, thiserror::Error)]
pub enum TemplateError {
    #[error("`{{{0}}}` is not a placeholder")]
    UnknownPlaceholder(String),
    #[error(
        "`{0}` is not a statistic name: use a letter, then letters, digits, _ or -, {MAX_STATISTIC_NAME_LENGTH} characters at most"
    )]
    InvalidStatisticName(String),
    #[error(r"\n is a line break only between double quotes")]
    UnquotedLineBreak,
}

impl Template {
    pub fn from_placeholder(placeholder: Placeholder) -> Template {
        Template(vec![TemplateSegment::Placeholder(placeholder)])
    }

    pub fn placeholders(&self) -> impl Iterator<Item = Placeholder> {
        self.0.iter().filter_map(TemplateSegment::to_placeholder)
    }

    pub fn contains(&self, placeholder: Placeholder) -> bool {
        self.placeholders().any(|found| found == placeholder)
    }

    /// Returns the name of each `{stat:NAME}`, in order.
    pub fn list_statistic_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|segment| match segment {
            TemplateSegment::Statistic(name) => Some(&**name),
            _ => None,
        })
    }

    /// Returns the number of lines, assuming that no placeholder spans lines.
    pub fn line_count(&self) -> usize {
        let literals = self.0.iter().filter_map(TemplateSegment::as_literal);
        1 + literals
            .map(|text| text.matches('\n').count())
            .sum::<usize>()
    }

    /// Appends the template to `text`, calling `fill` to append the value of each placeholder.
    pub fn render(&self, text: &mut String, mut fill: impl FnMut(Placeholder, &mut String)) {
        for segment in &self.0 {
            match segment.to_placeholder() {
                Some(placeholder) => fill(placeholder, text),
                None => text.extend(segment.as_literal()),
            }
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            TemplateSegment::Literal(text) => f.write_str(text),
            TemplateSegment::Placeholder(placeholder) => placeholder.fmt(f),
            TemplateSegment::Statistic(name) => write!(f, "{{{STATISTIC_PREFIX}{name}}}"),
        })
    }
}

/// Returns the placeholder name that `text`, which follows an opening brace, starts with. Braces
/// around anything else are literal text.
fn find_placeholder_name(text: &str) -> Option<&str> {
    let end = text.find(['{', '}', '\n'])?;
    let name = text[end..].starts_with('}').then_some(&text[..end])?;
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_statistic = name.to_ascii_lowercase().starts_with(STATISTIC_PREFIX);
    (is_word || is_statistic || name == "...").then_some(name)
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Template, TemplateError> {
        if text.contains(r"\n") {
            return Err(TemplateError::UnquotedLineBreak);
        }
        // A YAML block scalar ends with a line break, which every rendered template gets anyway.
        let text = text.strip_suffix('\n').unwrap_or(text);
        let (mut segments, mut literal_start) = (Vec::new(), 0);
        for (brace, _) in text.match_indices('{') {
            if let Some(name) = find_placeholder_name(&text[brace + 1..]) {
                segments.push(TemplateSegment::Literal(
                    text[literal_start..brace].to_owned(),
                ));
                segments.push(TemplateSegment::parse_placeholder(name)?);
                literal_start = brace + name.len() + 2;
            }
        }
        segments.push(TemplateSegment::Literal(text[literal_start..].to_owned()));
        segments.retain(|segment| segment.as_literal() != Some(""));
        Ok(Template(segments))
    }
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Template, D::Error> {
        deserializer.deserialize_str(TemplateVisitor)
    }
}

/// Unlike `yaml::Scalar`, keeps leading and trailing whitespace.
struct TemplateVisitor;

impl Visitor<'_> for TemplateVisitor {
    type Value = Template;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, in quotes if it starts with a brace")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Template, E> {
        text.parse().map_err(E::custom)
    }
}
