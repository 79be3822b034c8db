//! Reads a stream of boards and writes their answers.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use thiserror::Error;

use crate::batch::SolvedBatch;
use crate::board::InputBoard;
use crate::parse::{BoardParser, LineError};

/// The maximum input size of one batch, which bounds memory use.
const MAX_BATCH_BYTES: usize = 256 * 1024;

#[derive(Debug, Error)]
pub enum StreamError {
    #[error(transparent)]
    Parse(#[from] LineError),
    #[error("cannot read standard input: {0}")]
    Read(io::Error),
    #[error("cannot write to standard output: {0}")]
    Write(io::Error),
}

/// The counters that `--stats` prints.
#[derive(Default)]
pub struct StreamTotals {
    pub board_count: u64,
    pub expanded_nodes: u64,
}

/// Writes an answer to `output` for each board in `input`, and adds to `totals`.
///
/// The boards of one `read` call are answered before the next call. A file is therefore solved in
/// large batches, while an interactive caller gets each answer immediately. Each call of
/// `solve_batch` receives boards of one size.
pub fn solve_stream(
    input: impl Read,
    mut output: impl Write,
    mut parser: BoardParser,
    solve_batch: impl Fn(&[InputBoard]) -> SolvedBatch,
    totals: &mut StreamTotals,
) -> Result<(), StreamError> {
    let mut input = BufReader::with_capacity(MAX_BATCH_BYTES, input);
    let mut boards = Vec::new();
    loop {
        let (byte_count, parse_result) = match input.fill_buf() {
            Ok([]) => (0, parser.finish_input(&mut boards)),
            Ok(bytes) => (bytes.len(), parser.parse_chunk(bytes, &mut boards)),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(StreamError::Read(error)),
        };
        input.consume(byte_count);

        for batch in boards.chunk_by(|a, b| a.size == b.size) {
            let solved = solve_batch(batch);
            totals.board_count += batch.len() as u64;
            totals.expanded_nodes += solved.expanded_nodes;
            output
                .write_all(&solved.answers)
                .and_then(|()| output.flush())
                .map_err(StreamError::Write)?;
        }
        boards.clear();

        // Checked after writing, so that the boards before an invalid one are answered.
        parse_result?;
        if byte_count == 0 {
            return Ok(());
        }
    }
}
