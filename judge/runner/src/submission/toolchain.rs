//! Resolves a language's command to the real executable, once. A version manager's shim takes
//! longer than most runs, and needs files that a submission must not read.

use super::cache::BuildCache;
use super::language::Language;
use super::placeholders::Placeholders;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{get_file_stamp, hash_json, write_atomically};
use judge_core::text::{escape_control_characters, truncate_middle};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

/// The reason why this host cannot build a language.
#[derive(Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("{language} fails here even on a trivial program: {cause}")]
    Broken { language: String, cause: String },
    #[error("the disk has no free space for the {language} build: {error}")]
    DiskFull {
        language: String,
        error: std::io::Error,
    },
    #[error("{language} needs `{tool}`, which is not on PATH. Install it{}", format_install_advice(install.as_deref()))]
    Missing {
        language: String,
        tool: String,
        install: Option<String>,
    },
    #[error("{language} needs {}, which does not work: {stderr}", command.display())]
    LocateFailed {
        language: String,
        command: PathBuf,
        stderr: String,
    },
}

fn format_install_advice(command: Option<&str>) -> String {
    command.map_or(String::new(), |command| {
        format!(", for example with `{command}`")
    })
}

const DEFAULT_LOCATE_SCRIPT: &str = r#"echo "version=$("$1" --version 2>&1 | head -n 1)""#;
/// The environment variables and files by which common version managers select a toolchain.
#[rustfmt::skip]
const SELECTORS: &[&str] = &[
    "PATH", "PYENV_VERSION", "~/.pyenv/version", "JAVA_HOME", "~/.jenv/version", "~/.tool-versions",
    "~/.config/mise/config.toml", "GOROOT",
];
/// A cached location expires, since an unknown version manager may switch without a trace.
const CACHE_TTL: Duration = Duration::from_secs(3600);

/// A located compiler or interpreter.
#[derive(Serialize, Deserialize)]
pub struct Toolchain {
    /// The `name=value` lines of the `locate` script, plus `tool` and `prefix`.
    pub placeholders: Placeholders,
    /// The size and modification time of the tool when it was located.
    stamp: String,
}

impl Toolchain {
    /// Locates the toolchain of `language`, or loads its location from `cache`.
    pub fn find(language: &Language, cache: &BuildCache) -> Result<Toolchain> {
        let command = which::which(&language.tool).map_err(|_| {
            JudgeError::host(ToolchainError::Missing {
                language: language.name.clone(),
                tool: language.tool.clone(),
                install: language.install.clone(),
            })
        })?;
        let extra_selectors = language.selected_by.iter().map(String::as_str);
        let selectors = SELECTORS.iter().copied().chain(extra_selectors);
        let selection: Vec<_> = selectors.map(read_selector).collect();
        let stamp = get_file_stamp(&command);
        let key = hash_json(&(command.as_os_str(), stamp, &language.locate, selection))?;
        let cache_path = cache.get_root().join(format!("toolchain-{key}.json"));
        if let Some(toolchain) = load_cached(&cache_path) {
            return Ok(toolchain);
        }
        let toolchain = run_locate_script(language, &command)?;
        let json = serde_json::to_vec(&toolchain).or_host_error("write", &cache_path)?;
        write_atomically(&cache_path, &json)?;
        Ok(toolchain)
    }

    pub fn get_tool_path(&self) -> &Path {
        Path::new(self.placeholders.get_last("tool").unwrap_or_default())
    }

    pub fn get_version(&self) -> &str {
        self.placeholders.get_last("version").unwrap_or_default()
    }
}

/// Returns the value of the environment variable `selector`, or the stamp of a `~/` file.
fn read_selector(selector: &str) -> Option<OsString> {
    match selector.strip_prefix("~/") {
        Some(file) => Some(get_file_stamp(&dirs::home_dir()?.join(file)).into()),
        None => env::var_os(selector),
    }
}

fn load_cached(path: &Path) -> Option<Toolchain> {
    let age = fs::metadata(path).ok()?.modified().ok()?.elapsed().ok()?;
    let toolchain: Toolchain = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    let is_unchanged = toolchain.stamp == get_file_stamp(toolchain.get_tool_path());
    (age < CACHE_TTL && is_unchanged).then_some(toolchain)
}

fn run_locate_script(language: &Language, command: &Path) -> Result<Toolchain> {
    let script = language.locate.as_deref().unwrap_or(DEFAULT_LOCATE_SCRIPT);
    let output = Command::new("/bin/sh")
        .args(["-c", script, "sh"])
        .arg(command)
        // In the current directory, a student's `.python-version` could select the toolchain.
        .current_dir("/")
        .stdin(Stdio::null())
        .output()
        .or_host_error("run", command)?;

    let mut placeholders = Placeholders::default();
    placeholders.set_empty(&["link", "cpp_library", "newest_standard", "trace"]);
    placeholders.set_paths("tool", [command]);
    let stdout = String::from_utf8_lossy(&output.stdout);
    for (name, value) in stdout.lines().filter_map(|line| line.split_once('=')) {
        placeholders.add(name, value);
    }
    let tool = PathBuf::from(placeholders.get_last("tool").unwrap_or_default());
    let Some(real_path) = tool.canonicalize().ok().filter(|_| output.status.success()) else {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(JudgeError::host(ToolchainError::LocateFailed {
            language: language.name.clone(),
            command: command.to_owned(),
            stderr: escape_control_characters(&truncate_middle(stderr.trim(), 300)),
        }));
    };
    placeholders.set_paths("tool", [&tool]);
    placeholders.set_paths(
        "prefix",
        [real_path.ancestors().nth(2).unwrap_or(&real_path)],
    );
    Ok(Toolchain {
        placeholders,
        stamp: get_file_stamp(&tool),
    })
}
