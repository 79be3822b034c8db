//! `judge cases add`.

use super::{find_new_file_problem, get_parent_directory};
use crate::authoring::append::append_case;
use crate::cli::console;
use crate::cli::errors::UsageError;
use crate::cli::part_flag::PartFlag;
use crate::report::failure::{draw_boards, format_expected_answer};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{self, create_new_files, write_atomically};
use judge_core::rules::{RuleOverrides, Rules};
use judge_core::suite::{Case, read_draft, writer};
use judge_core::text::escape_control_characters;
use judge_core::yaml::{MAX_FILE_MIB, YamlDocument};
use judge_runner::options::JudgeOptions;
use puzzle::ParsedBoard;
use std::path::PathBuf;

/// Append a case, with its expected result filled in
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge cases add edge.yaml '2 3 4 1 5 x 7 6 8' --name 'statement sample'"
)]
pub struct AddArgs {
    /// The case file, which is created if it does not exist
    file: PathBuf,
    /// Spaced or compact, with x, 0 or _ for the blank
    #[arg(required = true)]
    board: Vec<String>,
    /// The case's name
    #[arg(long)]
    name: Option<String>,
    /// The problem of a file that names none [default for a new file: that of the files beside it]
    #[arg(long, value_name = "NAME")]
    problem: Option<String>,
    /// The goal of a new file, or of this case if the problem's input contains the goal
    #[arg(long, value_name = "BOARD")]
    goal: Option<ParsedBoard>,
    #[command(flatten)]
    part: PartFlag,
}

pub fn main(args: &AddArgs) -> Result<()> {
    let board = args.board.join(" ").parse();
    let board = board.map_err(|error| JudgeError::user(UsageError::InvalidBoard(error)))?;
    let options = JudgeOptions {
        problem: args.problem.clone(),
        ..JudgeOptions::default()
    };
    let (rules, case) = match args.file.exists() {
        true => append_to_file(args, &options, board)?,
        false => create_file(args, &options, board)?,
    };
    let instance = case.instance;
    let drawing = draw_boards(
        rules.problem,
        &[("board", instance.start), ("goal", instance.goal)],
    )
    .join("\n");
    let path = escape_control_characters(&args.file.to_string_lossy());
    let answer = format_expected_answer(&rules, &instance);
    console::print(&format!(
        "{drawing}\nAdded to {path}. A correct answer: {answer}\n"
    ))
}

fn append_to_file(
    args: &AddArgs,
    options: &JudgeOptions,
    board: ParsedBoard,
) -> Result<(Rules, Case)> {
    let groups = read_draft(&YamlDocument::read(&args.file)?, options.find_problem()?)?;
    if let Some(name) = args.part.get_name()
        && groups
            .iter()
            .any(|group| group.config.get_part_name() != Some(name))
    {
        let cause = format!(
            "its `part` key is not `{}`",
            escape_control_characters(name)
        );
        return Err(cause).or_user_error("add to", &args.file);
    }
    let part_rules = Vec::from_iter(groups.iter().map(|group| group.config.rules));
    let case = create_case(args, &part_rules, board, args.goal)?;
    let bytes = append_case(
        &args.file,
        &files::read(&args.file, MAX_FILE_MIB)?,
        &groups[0],
        &case,
    )?;
    write_atomically(&args.file, &bytes)?;
    Ok((part_rules[0], case))
}

fn create_file(
    args: &AddArgs,
    options: &JudgeOptions,
    board: ParsedBoard,
) -> Result<(Rules, Case)> {
    let problem = find_new_file_problem(options, Some(&args.file))?.unwrap_or_default();
    let problem = args.part.select_from(problem)?;
    let overrides = RuleOverrides {
        goal: args.goal,
        ..RuleOverrides::default()
    };
    let create_rules = |problem| Rules::from_problem(problem).with_overrides(&overrides);
    let part_rules = problem.list_judged_problems().into_iter().map(create_rules);
    let case = create_case(
        args,
        &part_rules.collect::<Result<Vec<_>, _>>()?,
        board,
        None,
    )?;
    let (rules, directory) = (create_rules(problem)?, get_parent_directory(&args.file));
    let text = writer::format_case_file(None, &rules, std::slice::from_ref(&case), directory);
    create_new_files(&[(&args.file, text)])?;
    Ok((rules, case))
}

/// Returns the case for `board`, which must be valid under the rules of every part that the file is for.
fn create_case(
    args: &AddArgs,
    part_rules: &[Rules],
    board: ParsedBoard,
    goal: Option<ParsedBoard>,
) -> Result<Case> {
    let mut instances = Vec::new();
    for rules in part_rules {
        instances.push(rules.search_and_validate_instance(rules.create_instance(board, goal)?)?);
    }
    if instances
        .iter()
        .any(|instance| instance.goal != instances[0].goal)
    {
        return Err("the parts have different goals. Select one with --part")
            .or_user_error("add to", &args.file);
    }
    Ok(Case {
        name: args.name.clone(),
        instance: instances[0],
    })
}
