//! The options of `grade`, and how those of one command update the stored ones.

use crate::notice::Notice;
use crate::shard::Shard;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::problem::Problem;
use judge_core::text::{Locale, TextEncoding, escape_control_characters};
use judge_runner::options::JudgeOptions;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each field holds the flag of the same name. Its default value means that the flag is not set.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GradeOptions {
    pub judge: JudgeOptions,
    pub lang: Option<Locale>,
    pub encoding: Option<TextEncoding>,
    pub shard: Option<Shard>,
    pub assignment: Option<String>,
    pub assignment_points: Option<f64>,
    pub roster: Option<PathBuf>,
    pub canvas_gradebook: Option<PathBuf>,
    pub moodle_worksheet: Option<PathBuf>,
    pub marks: Vec<PathBuf>,
}

/// The options that are set, by flag, such as `--time-limit`.
type FlagValues = BTreeMap<String, Value>;

#[derive(Debug, thiserror::Error)]
#[error(
    "--unset {}: no such option. The stored options are: {stored_flags}",
    escape_control_characters(name)
)]
struct UnknownOption {
    name: String,
    stored_flags: String,
}

impl GradeOptions {
    /// Sets each option that is set in `given`, and keeps the others.
    ///
    /// A repeated flag that shares a value with its stored list extends the list, because the other
    /// values were omitted. One that shares none replaces it. `--marks` always extends it.
    pub fn update(&mut self, given: &GradeOptions, notices: &mut Vec<Notice>) -> Result<()> {
        let mut flags = self.to_flags()?;
        for (flag, value) in given.to_flags()? {
            // These two are alternative sources of the suite.
            match &*flag {
                "--cases" => _ = flags.remove("--seed"),
                "--seed" => _ = flags.remove("--cases"),
                _ => {}
            }
            let merged = match (flags.remove(&flag), value) {
                (Some(Value::Array(stored)), Value::Array(given)) => {
                    Value::Array(merge_list(&flag, stored, given, notices))
                }
                (_, value) => value,
            };
            flags.insert(flag, merged);
        }
        *self = GradeOptions::from_flags(&flags)?;
        Ok(())
    }

    /// Clears the option `name`, which is a flag with or without its dashes.
    pub fn unset(&mut self, name: &str) -> Result<()> {
        let flag = to_flag(name.trim_start_matches('-'));
        let mut flags = self.to_flags()?;
        if !flatten(&GradeOptions::default())?.contains_key(&flag) {
            return Err(JudgeError::user(UnknownOption {
                name: name.to_owned(),
                stored_flags: Vec::from_iter(flags.into_keys()).join(", "),
            }));
        }
        flags.remove(&flag);
        *self = GradeOptions::from_flags(&flags)?;
        Ok(())
    }

    /// Returns the options that are set. `--jobs` and `--no-sandbox` are left out and so never
    /// stored: they describe one machine, and a later download must not run unconfined by default.
    pub fn to_flags(&self) -> Result<FlagValues> {
        let defaults = flatten(&GradeOptions::default())?;
        let mut flags = flatten(self)?;
        flags.retain(|flag, value| {
            defaults.get(flag) != Some(value) && !["--jobs", "--no-sandbox"].contains(&&**flag)
        });
        Ok(flags)
    }

    fn from_flags(flags: &FlagValues) -> Result<GradeOptions> {
        let mut json = serde_json::to_value(GradeOptions::default()).map_err(JudgeError::user)?;
        for (flag, value) in flags {
            let key = flag.trim_start_matches('-').replace('-', "_");
            match json["judge"].get_mut(&key) {
                Some(field) => *field = value.clone(),
                None => json[key] = value.clone(),
            }
        }
        serde_json::from_value(json).map_err(JudgeError::user)
    }

    /// Takes the language of `other`, and each roster option that is not set here.
    pub fn fill_from(&mut self, other: &GradeOptions) {
        let other = other.clone();
        self.lang = other.lang.or(self.lang);
        self.assignment = self.assignment.take().or(other.assignment);
        self.assignment_points = self.assignment_points.or(other.assignment_points);
        self.roster = self.roster.take().or(other.roster);
        self.canvas_gradebook = self.canvas_gradebook.take().or(other.canvas_gradebook);
        self.moodle_worksheet = self.moodle_worksheet.take().or(other.moodle_worksheet);
    }

    /// Fails if a path does not exist, so that a mistyped one never falls back to a stored copy.
    pub fn ensure_paths_exist(&self) -> Result<()> {
        let mut paths = Vec::new();
        map_config_paths(&mut self.judge.clone(), |path| {
            paths.push(path.to_owned());
            path.to_owned()
        });
        paths
            .iter()
            .try_for_each(|path| path.metadata().map(drop).or_user_error("read", path))
    }

    /// Returns the paths of the rosters and marks sheets.
    pub fn list_sheet_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let rosters = [&self.roster, &self.canvas_gradebook, &self.moodle_worksheet];
        rosters.into_iter().flatten().chain(&self.marks)
    }

    /// Returns a copy in which every path is replaced by `convert(path)`.
    pub fn map_paths(&self, convert: impl Fn(&Path) -> PathBuf) -> GradeOptions {
        let mut options = self.clone();
        let rosters = [
            &mut options.roster,
            &mut options.canvas_gradebook,
            &mut options.moodle_worksheet,
        ];
        let paths = rosters.into_iter().flatten().chain(&mut options.marks);
        for path in paths.chain(&mut options.judge.allow_read) {
            *path = convert(path);
        }
        map_config_paths(&mut options.judge, convert);
        options
    }
}

/// Replaces each path of a case, problem, language or include file in `options` by `convert(path)`.
pub fn map_config_paths(options: &mut JudgeOptions, mut convert: impl FnMut(&Path) -> PathBuf) {
    let paths = options.cases.iter_mut().chain(&mut options.include);
    for path in paths.chain(&mut options.languages) {
        *path = convert(path);
    }
    if let Some(name) = options
        .problem
        .as_mut()
        .filter(|name| is_problem_path(name))
    {
        *name = convert(Path::new(name)).to_string_lossy().into_owned();
    }
}

/// Returns true if the value of `--problem` is a path, and false if it is meant as a built-in name.
fn is_problem_path(name: &str) -> bool {
    let is_built_in =
        || Problem::find(name, Path::new("")).is_ok_and(|problem| problem.path.is_none());
    name.contains(['.', '/']) || (Path::new(name).is_file() && !is_built_in())
}

fn merge_list(
    flag: &str,
    mut stored: Vec<Value>,
    given: Vec<Value>,
    notices: &mut Vec<Notice>,
) -> Vec<Value> {
    if flag == "--marks" {
        // A sheet that is given again is the newest, so that its cells take precedence.
        stored.retain(|value| !given.contains(value));
        return [stored, given].concat();
    }
    let kept_count = stored.iter().filter(|value| !given.contains(value)).count();
    if kept_count == 0 || kept_count == stored.len() {
        return given;
    }
    notices.push(Notice::ListExtended {
        flag: flag.to_owned(),
        kept_count,
    });
    let added = Vec::from_iter(given.into_iter().filter(|value| !stored.contains(value)));
    [stored, added].concat()
}

/// Returns every option of `options` by its flag, whether it is set or not.
fn flatten(options: &GradeOptions) -> Result<FlagValues> {
    let to_fields =
        |json: Value| serde_json::from_value::<Map<String, Value>>(json).unwrap_or_default();
    let mut fields = to_fields(serde_json::to_value(options).map_err(JudgeError::user)?);
    let judge_fields = to_fields(fields.remove("judge").unwrap_or_default());
    let fields = fields.into_iter().chain(judge_fields);
    Ok(fields.map(|(key, value)| (to_flag(&key), value)).collect())
}

fn to_flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn omitted_options_keep_their_stored_values() {
        let parse = |flags: Value| {
            GradeOptions::from_flags(&serde_json::from_value(flags).unwrap()).unwrap()
        };
        for (stored, given, expected) in [
            (
                json!({"--all": true}),
                json!({"--shortest": true}),
                json!({"--all": true, "--shortest": true}),
            ),
            (
                json!({"--cases": ["a", "b"]}),
                json!({"--cases": ["b"]}),
                json!({"--cases": ["a", "b"]}),
            ),
            (
                json!({"--cases": ["a", "b"]}),
                json!({"--cases": ["b", "c"]}),
                json!({"--cases": ["a", "b", "c"]}),
            ),
            (
                json!({"--cases": ["a", "b"]}),
                json!({"--cases": ["c"]}),
                json!({"--cases": ["c"]}),
            ),
            (
                json!({"--cases": ["a"]}),
                json!({"--seed": 1}),
                json!({"--seed": 1}),
            ),
            (
                json!({"--marks": ["a", "b"]}),
                json!({"--marks": ["a"]}),
                json!({"--marks": ["b", "a"]}),
            ),
            (
                json!({}),
                json!({"--no-sandbox": true, "--jobs": 1}),
                json!({}),
            ),
        ] {
            let mut options = parse(stored);
            options.update(&parse(given), &mut Vec::new()).unwrap();
            assert_eq!(json!(options.to_flags().unwrap()), expected);
        }
    }

    #[test]
    fn unset_clears_one_option_and_rejects_an_unknown_name() {
        let mut options = GradeOptions::default();
        (options.judge.all, options.judge.shortest) = (true, true);
        options.unset("all").unwrap();
        assert_eq!((options.judge.all, options.judge.shortest), (false, true));
        assert!(
            options
                .unset("al")
                .unwrap_err()
                .to_string()
                .ends_with("--shortest")
        );
    }
}
