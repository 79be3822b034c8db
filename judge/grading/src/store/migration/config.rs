//! Recovers the options and the suite of an old directory, which stored only the names of its
//! flags. Each result contains the whole suite, so most values can be read from there.

use super::get_staged_name;
use super::legacy::{LegacyMemory, LegacyRecord};
use crate::generated_suite::{
    BASELINE_FILE, Baseline, CASES_DIRECTORY, CaseFiles, get_directory_name, read_case_files,
    replace_problem_line,
};
use crate::store::{OutputDirectory, StoredInputs};
use judge_core::error::Result;
use judge_core::problem::Problem;
use judge_core::result::{GroupResult, SubmissionResult};
use judge_core::rules::{RuleOverrides, Rules};
use judge_core::suite::{Case, Group, GroupConfig, Suite, SuiteLabel};
use judge_runner::options::JudgeOptions;
use std::collections::BTreeMap;
use std::path::Path;

/// The flags whose files no result contains.
pub const ENVIRONMENT_FLAGS: [&str; 3] = ["--languages", "--include", "--allow-read"];

/// Sets the judging options in `inputs`, and stages the case and problem files that they name.
/// A flag whose value cannot be recovered is left in `inputs.missing_flags`.
pub fn recover_options(
    directory: &OutputDirectory,
    inputs: &mut StoredInputs,
    memory: &LegacyMemory,
    records: &BTreeMap<String, LegacyRecord>,
) -> Result<()> {
    (inputs.class_seed, inputs.missing_flags) = (memory.seed, memory.flags.clone());
    // A student from format 1 may have been judged on an earlier suite.
    let results = records
        .values()
        .filter_map(|record| Some((record.has_files(), record.results.as_ref()?)));
    let newest = results
        .filter(|(_, result)| !result.groups.is_empty())
        .max_by_key(|&(has_files, _)| has_files);
    let Some((_, result)) = newest else {
        return Ok(());
    };
    let (options, first_group) = (&mut inputs.options.judge, &result.groups[0].config);
    inputs
        .missing_flags
        .retain(|flag| !recover_rule(flag, first_group, options));

    let problem = result.suite.problem;
    let is_built_in = Problem::list_built_in()
        .iter()
        .any(|known| (known.name(), *known) == (problem.name(), problem));
    let problem_name = match is_built_in {
        true => Some(problem.name().to_owned()),
        false => stage_problem(directory, problem)?,
    };
    let Some(problem_name) = problem_name else {
        return Ok(());
    };
    if inputs.missing_flags.remove("--problem") {
        options.problem = Some(problem_name.clone());
    }
    if inputs.missing_flags.remove("--cases") {
        let name = format!("{CASES_DIRECTORY}/recovered");
        let reference = if is_built_in {
            problem_name
        } else {
            format!("../../{problem_name}")
        };
        stage_case_files(directory, &name, &format_case_files(result, &reference))?;
        options.cases = vec![name.into()];
    } else if result.suite.name == SuiteLabel::BUILT_IN_NAME {
        let seed = *inputs.class_seed.get_or_insert(0);
        stage_generated_suite(directory, result, options, seed, is_built_in)?;
    }
    Ok(())
}

/// Sets the option for `flag` from `group`. Returns false if `flag` is not about the rules.
fn recover_rule(flag: &str, group: &GroupConfig, options: &mut JudgeOptions) -> bool {
    let rules = group.rules;
    match flag {
        "--goal" => options.goal = Some(rules.goal.to_string()),
        "--shortest" => options.shortest = true,
        "--time-limit" => options.time_limit = Some(rules.time_limit),
        "--memory-limit" => options.memory_limit = Some(rules.memory_limit),
        "--scoring" => options.scoring = Some(group.scoring),
        _ => return false,
    }
    true
}

/// Stages the instructor's `problem` with its drivers, and returns its path. Returns `None` if the
/// copy does not load as the same problem, as when a driver was in another directory.
fn stage_problem(directory: &OutputDirectory, problem: Problem) -> Result<Option<String>> {
    let parent = format!("{CASES_DIRECTORY}/recovered-problem");
    let name = format!("{parent}/{}.yaml", problem.name().replace('/', "-"));
    directory.write(get_staged_name(&name), problem.yaml.as_bytes())?;
    for driver in problem
        .list_driver_languages()
        .filter_map(|language| problem.get_driver(language))
    {
        let file_name = driver.name.replace('/', "-");
        directory.write(
            get_staged_name(&format!("{parent}/{file_name}")),
            driver.text.as_bytes(),
        )?;
    }
    let copy = Problem::find(&get_staged_name(&name), directory.root());
    Ok(copy.is_ok_and(|copy| copy == problem).then_some(name))
}

/// Stages what the generated suite needs: its baseline, and for format 1 also its files.
fn stage_generated_suite(
    directory: &OutputDirectory,
    result: &SubmissionResult,
    options: &JudgeOptions,
    seed: u64,
    is_built_in: bool,
) -> Result<()> {
    let problem = result.suite.problem;
    let goal_only = RuleOverrides {
        goal: options.get_overrides()?.goal,
        ..RuleOverrides::default()
    };
    let rules = Rules::from_problem(problem).with_overrides(&goal_only)?;
    let name = get_directory_name(&rules, seed, !is_built_in)?;
    let baseline_files = match read_case_files(&directory.get_path(&name)) {
        Ok(current) => {
            let generated = Suite::generate_built_in(problem, &goal_only, Some(seed))?
                .format_case_files(Path::new(""));
            // The files' names are in the language of the run that generated them.
            let find_name = |name: &String| {
                current
                    .keys()
                    .find(|own| own.split('-').next() == name.split('-').next())
            };
            generated
                .iter()
                .map(|(name, text)| (find_name(name).unwrap_or(name).clone(), text.clone()))
                .collect()
        }
        Err(_) => {
            // Format 1 had the published boards, and stored neither them nor its flags.
            let files = format_case_files(result, problem.name());
            stage_case_files(directory, &name, &files)?;
            files
        }
    };
    directory.write_json(
        &get_staged_name(&format!("{name}/{BASELINE_FILE}")),
        &Baseline::new(problem, baseline_files)?,
    )
}

/// Returns the groups of `result` as case files that name their problem as `problem_reference`.
fn format_case_files(result: &SubmissionResult, problem_reference: &str) -> CaseFiles {
    let groups = result.groups.iter().map(|GroupResult { config, cases }| {
        let cases = cases.iter().map(|case| Case {
            name: case.name.clone(),
            instance: case.instance(&config.rules),
        });
        Group {
            config: config.clone(),
            cases: cases.collect(),
            document: None,
        }
    });
    let suite = Suite {
        label: result.suite.clone(),
        groups: groups.collect(),
    };
    let problem_line = format!("problem: {}", judge_core::yaml::quote(problem_reference));
    let files = suite.format_case_files(Path::new("")).into_iter();
    files
        .map(|(name, text)| (name, replace_problem_line(&text, &problem_line)))
        .collect()
}

fn stage_case_files(directory: &OutputDirectory, parent: &str, files: &CaseFiles) -> Result<()> {
    files.iter().try_for_each(|(name, text)| {
        directory.write(
            get_staged_name(&format!("{parent}/{name}")),
            text.as_bytes(),
        )
    })
}
