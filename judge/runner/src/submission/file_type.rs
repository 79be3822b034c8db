//! Detects executables, scripts and runnable jars by their contents.

use super::BuildFailure;
use judge_core::error::{ErrorContext, Result};
use judge_core::files::{get_extension, read_bounded};
use judge_core::text::{decode, message};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

const HEADER_BYTES: u64 = 256;

/// The kind of a file, as detected from its contents.
pub enum FileType {
    Executable,
    /// An executable for the named operating system.
    ForeignExecutable(&'static str),
    Script {
        /// The first line, without its `#!`.
        first_line: String,
    },
    RunnableJar {
        main_class: String,
    },
    Unknown,
}

impl FileType {
    pub fn is_runnable(&self) -> bool {
        !matches!(self, FileType::ForeignExecutable(_) | FileType::Unknown)
    }
}

pub fn detect_file_type(path: &Path) -> Result<FileType> {
    let mut header = Vec::new();
    File::open(path)
        .and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut header))
        .or_user_error("read", path)?;
    let extension = get_extension(path);
    let has_executable_name = ["", "exe", "out"].contains(&&*extension);
    Ok(match header[..] {
        [0x7f, b'E', b'L', b'F', ..] => FileType::Executable,
        [b'M', b'Z', ..] if cfg!(windows) => FileType::Executable,
        [b'M', b'Z', ..] if has_executable_name => FileType::ForeignExecutable("Windows"),
        [0xcf, 0xfa, 0xed, 0xfe, ..] if cfg!(target_os = "macos") => FileType::Executable,
        [0xcf, 0xfa, 0xed, 0xfe, ..] if has_executable_name => FileType::ForeignExecutable("macOS"),
        [b'P', b'K', ..] if extension == "jar" => match read_jar_main_class(path) {
            Some(main_class) => FileType::RunnableJar { main_class },
            None => FileType::Unknown,
        },
        _ => match decode(&header).strip_prefix("#!") {
            Some(script) => FileType::Script {
                first_line: script.split('\n').next().unwrap_or(script).to_owned(),
            },
            None => FileType::Unknown,
        },
    })
}

pub fn open_jar(path: &Path) -> Option<zip::ZipArchive<BufReader<File>>> {
    zip::ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()
}

fn read_jar_main_class(path: &Path) -> Option<String> {
    let manifest = read_bounded(open_jar(path)?.by_name("META-INF/MANIFEST.MF").ok()?, 1).ok()?;
    // A line that starts with a space continues the previous one.
    let manifest = decode(&manifest).replace('\r', "").replace("\n ", "");
    let mut lines = manifest.lines();
    let class = lines
        .find_map(|line| line.strip_prefix("Main-Class:"))?
        .trim();
    // The name goes on a command line, where it must not be parsed as an option.
    let is_valid = class
        .chars()
        .all(|character| character.is_alphanumeric() || "_$./".contains(character));
    is_valid.then(|| class.to_owned())
}

/// The interpreter and options that a script's `#!` line names.
pub struct Shebang {
    pub interpreter: PathBuf,
    pub options: Vec<String>,
}

impl Shebang {
    /// Parses `line`, which follows the `#!` of the file named `script`, and skips `env [-S]`.
    pub fn parse(script: &str, line: &str) -> Result<Shebang, BuildFailure> {
        let mut words = line.split_whitespace().map(str::to_owned).peekable();
        if words.next_if(|word| word.ends_with("/env")).is_some() {
            words.next_if_eq("-S");
        }
        let message = match words.next() {
            _ if line.ends_with('\r') => message!("build-script-crlf", script = script),
            None => message!("build-script-no-interpreter", script = script),
            Some(interpreter) => {
                return Ok(Shebang {
                    interpreter: interpreter.into(),
                    options: words.collect(),
                });
            }
        };
        Err(BuildFailure::compile_error(message))
    }
}
