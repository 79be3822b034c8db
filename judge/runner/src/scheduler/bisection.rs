//! Traces the failure of a run on many boards to one board, by running prefixes of its input.

/// The shortest prefix of a run's boards on which the program fails.
pub struct FailingPrefix<T> {
    pub length: usize,
    /// The run on the first `length` boards.
    pub failed_run: T,
    /// The successful run on one board fewer, or `None` if `length` is 1.
    pub preceding_run: Option<T>,
}

/// Finds the shortest failing prefix of `board_count` boards, on all of which `failed_run` failed.
/// `run_prefix` runs the given number of leading boards, and `is_success` tests its result.
pub fn find_failing_prefix<T, E>(
    board_count: usize,
    failed_run: T,
    mut run_prefix: impl FnMut(usize) -> Result<T, E>,
    is_success: impl Fn(&T) -> bool,
) -> Result<FailingPrefix<T>, E> {
    let mut prefix = FailingPrefix {
        length: board_count,
        failed_run,
        preceding_run: None,
    };
    let mut passing_length = 0;
    while passing_length + 1 < prefix.length {
        // Doubling from the front before bisecting keeps this cheap when failures are frequent.
        let length = (passing_length * 2 + 1).min(passing_length.midpoint(prefix.length));
        let run = run_prefix(length)?;
        if is_success(&run) {
            (passing_length, prefix.preceding_run) = (length, Some(run));
        } else {
            (prefix.length, prefix.failed_run) = (length, run);
        }
    }
    Ok(prefix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_failing_board_in_logarithmically_many_runs() {
        for failing_length in 1..=100 {
            let mut run_count = 0;
            let run_prefix = |length| {
                run_count += 1;
                Ok::<_, ()>(length)
            };
            let is_success = |&length: &usize| length < failing_length;
            let prefix = find_failing_prefix(100, 100, run_prefix, is_success).unwrap();
            assert_eq!(prefix.length, failing_length);
            assert_eq!(prefix.failed_run, failing_length);
            assert_eq!(prefix.preceding_run.unwrap_or(0), failing_length - 1);
            assert!(
                run_count <= 2 * failing_length.ilog2() + 2,
                "{failing_length}"
            );
        }
    }
}
