//! A POSIX shell script that reproduces one run.

use crate::report::failure::join_shell_words;
use judge_core::problem::RenderedInput;
use judge_core::text::quote_shell_word;

/// Ends a here-document. No board contains this line.
const HEREDOC_DELIMITER: &str = "END_OF_INPUT";

/// Returns a script that writes the files of `input`, and then runs `run_command` with the
/// arguments and the standard input of `input`.
pub fn format_shell_script(run_command: &str, input: &RenderedInput) -> String {
    let mut commands = Vec::new();
    for (name, content) in &input.files {
        let heredoc = format_heredoc(content);
        commands.push(format!("cat > {} {heredoc}", quote_shell_word(name)));
    }
    let mut words = vec![run_command.to_owned()];
    words.extend((!input.arguments.is_empty()).then(|| join_shell_words(&input.arguments)));
    words.extend((!input.stdin.is_empty()).then(|| format_heredoc(&input.stdin)));
    commands.push(words.join(" "));
    commands.join("\n")
}

fn format_heredoc(content: &str) -> String {
    let content = content.strip_suffix('\n').unwrap_or(content);
    format!("<<'{HEREDOC_DELIMITER}'\n{content}\n{HEREDOC_DELIMITER}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn script_writes_the_files_before_it_runs_the_program() {
        let input = RenderedInput {
            stdin: String::new(),
            arguments: vec!["a b".to_owned()],
            files: vec![("in put".to_owned(), "1 $2\n".to_owned())],
        };
        assert_eq!(
            format_shell_script("./main", &input),
            "cat > 'in put' <<'END_OF_INPUT'\n1 $2\nEND_OF_INPUT\n./main 'a b'"
        );
    }
}
