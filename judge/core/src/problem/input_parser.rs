//! Parses the boards in a test file, such as one from another judge.

use super::InputFormat;
use super::template::{Placeholder, Template, TemplateSegment};
use puzzle::{Board, BoardError, ParsedBoard, Shape, is_cell_symbol};
use std::cmp::Reverse;

/// Punctuation that may separate cells in any notation.
const SEPARATORS: &str = "\"',;/|[]，、；";

/// The reason why a test file cannot be parsed.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("expected a number for {0}")]
    MissingNumber(Placeholder),
    #[error("the header counts {stated} boards, but {found} follow")]
    WrongTotal { stated: usize, found: usize },
    #[error("unexpected text after the board on this line")]
    TrailingText,
    #[error("the file holds no board")]
    Empty,
}

/// A result whose error has its 1-based line.
type InputResult<T> = Result<T, (usize, InputError)>;

/// A board in a test file.
pub struct TestFileBoard {
    pub line: usize,
    pub start: Board,
    pub goal: Option<Board>,
}

impl InputFormat {
    /// Parses the boards in `text`, the test file of one run.
    ///
    /// `default_goal` gives the board size where the text does not. If `is_list`, the text has no
    /// header and no footer.
    pub fn parse_input(
        &self,
        text: &str,
        default_goal: Board,
        is_list: bool,
    ) -> InputResult<Vec<TestFileBoard>> {
        let default_shape = default_goal.shape();
        let mut parser = InputParser {
            format: self,
            rest: text,
            line: 1,
        };
        let [header, footer] =
            [&self.header, &self.footer].map(|frame| frame.as_ref().filter(|_| !is_list));
        let header = header
            .map(|header| parser.parse_record(header, default_shape))
            .transpose()?;
        let mut boards = Vec::new();
        while parser.skip_to_content()
            && !footer.is_some_and(|footer| parser.is_at_footer(footer, default_shape))
        {
            let InputRecord {
                line, start, goal, ..
            } = parser.parse_board_record(default_shape)?;
            boards.extend(start.map(|start| TestFileBoard { line, start, goal }));
        }
        let found = boards.len();
        match header.and_then(|header| Some((header.line, header.total?))) {
            Some((line, stated)) if stated != found => {
                Err((line, InputError::WrongTotal { stated, found }))
            }
            _ if boards.is_empty() => Err((1, InputError::Empty)),
            _ => Ok(boards),
        }
    }
}

/// The values found by one pass over a template.
#[derive(Default)]
struct InputRecord {
    line: usize,
    total: Option<usize>,
    start: Option<Board>,
    goal: Option<Board>,
}

/// Accepts boards in any notation, and skips blank lines, quotes and `#` comments.
#[derive(Clone, Copy)]
struct InputParser<'a> {
    format: &'a InputFormat,
    rest: &'a str,
    line: usize,
}

impl InputParser<'_> {
    /// Skips separators and comments, up to the end of the line.
    fn skip_separators(&mut self) {
        let is_separator = |c: char| c != '\n' && (c.is_whitespace() || SEPARATORS.contains(c));
        let row_separator = self
            .format
            .board
            .row_separator
            .as_deref()
            .map(str::trim)
            .filter(|text| !text.is_empty());
        while !self.rest.starts_with(&self.format.board.blank) {
            let after_row = row_separator.and_then(|text| self.rest.strip_prefix(text));
            self.rest = match after_row.or(self.rest.strip_prefix(is_separator)) {
                Some(rest) => rest,
                None if self.rest.starts_with('#') => self.rest.trim_start_matches(|c| c != '\n'),
                None => break,
            };
        }
    }

    /// Skips separators, comments and line breaks. Returns false at the end of the text.
    fn skip_to_content(&mut self) -> bool {
        self.skip_separators();
        while let Some(rest) = self.rest.strip_prefix('\n') {
            (self.rest, self.line) = (rest, self.line + 1);
            self.skip_separators();
        }
        !self.rest.is_empty()
    }

    /// Skips separators and comments. Returns true if that reaches the end of the line.
    fn skip_to_line_end(&mut self) -> bool {
        self.skip_separators();
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    fn take_bytes(&mut self, length: usize) -> &str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn count_digits(&self) -> usize {
        self.rest.bytes().take_while(u8::is_ascii_digit).count()
    }

    /// Returns true if the remaining text is `footer`.
    fn is_at_footer(mut self, footer: &Template, default_shape: Shape) -> bool {
        self.parse_record(footer, default_shape).is_ok() && !self.skip_to_content()
    }

    /// Parses the text for one board. Each size of the problem is tried, from the largest, since
    /// the text may not state its size. The error is that of `default_shape`.
    fn parse_board_record(&mut self, default_shape: Shape) -> InputResult<InputRecord> {
        let format = self.format;
        if format.shapes.len() > 1 && format.shapes.contains(&default_shape) {
            let mut shapes = format.shapes.clone();
            shapes.sort_by_key(|shape| Reverse(shape.cell_count()));
            for shape in shapes {
                let mut attempt = *self;
                if let Ok(record) = attempt.parse_record(&format.template, shape) {
                    *self = attempt;
                    return Ok(record);
                }
            }
        }
        self.parse_record(&format.template, default_shape)
    }

    fn parse_record(
        &mut self,
        template: &Template,
        default_shape: Shape,
    ) -> InputResult<InputRecord> {
        self.skip_to_content();
        let mut record = InputRecord {
            line: self.line,
            ..InputRecord::default()
        };
        let (mut rows, mut columns) = (default_shape.row_count(), default_shape.column_count());
        for segment in &template.0 {
            match segment {
                TemplateSegment::Placeholder(Placeholder::Board) => {
                    record.start = Some(self.parse_board(rows, columns)?)
                }
                TemplateSegment::Placeholder(Placeholder::Goal) => {
                    record.goal = Some(self.parse_board(rows, columns)?)
                }
                TemplateSegment::Placeholder(placeholder) => {
                    let number = self.parse_number(*placeholder)?;
                    match placeholder {
                        Placeholder::Size => (rows, columns) = (number, number),
                        Placeholder::Rows => rows = number,
                        Placeholder::Columns => columns = number,
                        Placeholder::Total => record.total = Some(number),
                        _ => {}
                    }
                }
                literal => self.skip_words(literal.as_literal().unwrap_or_default()),
            }
        }
        match self.skip_to_line_end() {
            true => Ok(record),
            false => Err((self.line, InputError::TrailingText)),
        }
    }

    /// Skips those words of the template text `literal` that are present.
    fn skip_words(&mut self, literal: &str) {
        for word in literal.split_whitespace() {
            self.skip_to_content();
            self.rest = self.rest.strip_prefix(word).unwrap_or(self.rest);
        }
    }

    fn parse_number(&mut self, placeholder: Placeholder) -> InputResult<usize> {
        self.skip_to_content();
        let number = self.take_bytes(self.count_digits()).parse();
        number.map_err(|_| (self.line, InputError::MissingNumber(placeholder)))
    }

    fn parse_board(&mut self, rows: usize, columns: usize) -> InputResult<Board> {
        self.skip_to_content();
        let (line, format) = (self.line, &self.format.board);
        Shape::new(rows, columns)
            .ok_or(BoardError::UnsupportedShape { rows, columns })
            .and_then(|shape| self.parse_cells(format.get_written_shape(shape)))
            .map(|board| format.reorder(board))
            .map_err(|error| (line, error.into()))
    }

    /// Parses the cells of a board of `shape`. They may continue on the next line only after a
    /// whole row.
    fn parse_cells(&mut self, shape: Shape) -> Result<Board, BoardError> {
        let (mut cells, blank) = (String::new(), &self.format.board.blank);
        for index in 0..shape.cell_count() {
            if self.skip_to_line_end()
                && !(index.is_multiple_of(shape.column_count()) && self.skip_to_content())
            {
                break;
            }
            let symbol = self.rest.chars().next().unwrap_or_default();
            let length = match shape.has_single_digit_tiles() {
                true => symbol.len_utf8(),
                false => self.count_digits().max(symbol.len_utf8()),
            };
            if self.rest.starts_with(blank) && blank.len() >= length {
                self.take_bytes(blank.len());
                cells.push('x');
            } else if is_cell_symbol(symbol) {
                cells += self.take_bytes(length);
            } else {
                return Err(BoardError::InvalidSymbol(symbol));
            }
            cells.push(' ');
        }
        cells.parse::<ParsedBoard>()?.require_shape(shape)
    }
}
