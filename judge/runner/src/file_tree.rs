//! Lists and names the files of a submission, whether they are in a directory or in an archive.

use encoding_rs::Encoding;
use judge_core::text::detect_encoding;
use std::collections::HashMap;
use std::path::Path;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use walkdir::{DirEntry, WalkDir};

/// Files and directories that archivers, file managers and editors create.
#[rustfmt::skip]
const IGNORED_NAMES: [&str; 14] = [
    "__MACOSX", "Thumbs.db", "desktop.ini", ".DS_Store", ".git", ".gitignore", ".gitattributes",
    ".svn", ".hg", ".idea", ".vs", ".vscode", ".venv", ".ipynb_checkpoints",
];
/// Directories of third-party code or build output. Hidden directories are treated alike.
#[rustfmt::skip]
const GENERATED_DIRECTORIES: [&str; 6] = [
    "node_modules", "venv", "site-packages", "__pycache__", "CMakeFiles", "target",
];

/// How an entry of a submission is treated.
#[derive(Debug, PartialEq, Eq)]
pub enum EntryClass {
    Regular,
    /// Neither read nor reported.
    Ignored,
    /// A generated directory or an entry in one, which is reported but not read. The directory's
    /// path ends at this offset.
    Generated(usize),
}

/// A relative path whose encoding is not known yet.
pub struct RawPath {
    /// The path, with `/` between its components.
    pub bytes: Vec<u8>,
    /// Whether a component that is valid UTF-8 is decoded as UTF-8. A short GBK name can be valid
    /// UTF-8 by chance.
    pub trusts_utf8: bool,
}

/// Returns how to treat the entry whose raw relative path is `name`.
pub fn classify_entry(name: &[u8], is_directory: bool) -> EntryClass {
    let mut end = 0;
    for component in name.split(|byte| b"/\\".contains(byte)) {
        end += component.len();
        let component = &*String::from_utf8_lossy(component);
        let is_hidden = component.starts_with('.') && ![".", ".."].contains(&component);
        if component.starts_with("._") || IGNORED_NAMES.contains(&component) {
            return EntryClass::Ignored;
        } else if (is_hidden || GENERATED_DIRECTORIES.contains(&component))
            && (is_directory || end < name.len())
        {
            return EntryClass::Generated(end);
        }
        end += 1;
    }
    EntryClass::Regular
}

/// Yields the entries below `root` in order of name. It omits ignored entries, and neither enters
/// generated directories nor follows links.
pub fn walk_directory(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let mut walk = WalkDir::new(root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    std::iter::from_fn(move || {
        loop {
            let entry = match walk.next()? {
                Ok(entry) => entry,
                error => return Some(error),
            };
            let is_directory = entry.file_type().is_dir();
            let class = classify_entry(entry.file_name().as_encoded_bytes(), is_directory);
            if is_directory && class != EntryClass::Regular {
                walk.skip_current_dir();
            }
            if class != EntryClass::Ignored {
                return Some(Ok(entry));
            }
        }
    })
}

impl RawPath {
    /// Returns `path` relative to `root`.
    pub fn relative_to(root: &Path, path: &Path) -> RawPath {
        let components = path.strip_prefix(root).unwrap_or(path).iter();
        let components: Vec<_> = components.map(|name| name.as_encoded_bytes()).collect();
        RawPath {
            bytes: components.join(&b'/'),
            trusts_utf8: true,
        }
    }

    /// Yields each component, with its text if it is UTF-8.
    fn split_components(&self) -> impl Iterator<Item = (&[u8], Option<&str>)> {
        self.bytes.split(|&byte| byte == b'/').map(|bytes| {
            let text = str::from_utf8(bytes).ok();
            (
                bytes,
                text.filter(|text| self.trusts_utf8 || text.is_ascii()),
            )
        })
    }
}

/// Returns the distinct components of `paths` that are not UTF-8.
pub fn collect_legacy_names(paths: &[RawPath]) -> Vec<Vec<u8>> {
    let components = paths.iter().flat_map(RawPath::split_components);
    let mut names: Vec<_> = components
        .filter(|(_, text)| text.is_none())
        .map(|(bytes, _)| bytes.to_vec())
        .collect();
    names.sort();
    names.dedup();
    names
}

/// Decodes `paths` with `encoding`, or with one that is detected over all of them. Distinct paths
/// stay distinct: a component that is invalid or would collide is percent-encoded. Names are composed
/// (NFC), as they are in source code, although macOS stores them decomposed.
pub fn decode_paths(paths: &[RawPath], encoding: Option<&'static Encoding>) -> Vec<String> {
    let encoding = encoding.unwrap_or_else(|| detect_encoding(collect_legacy_names(paths)));
    let mut bytes_by_text: HashMap<String, &[u8]> = (paths.iter())
        .flat_map(RawPath::split_components)
        .filter_map(|(bytes, text)| Some((text.filter(|text| is_nfc(text))?.to_owned(), bytes)))
        .collect();
    let mut names = Vec::new();
    for path in paths {
        let components = path.split_components().map(|(bytes, text)| {
            let (text, has_errors) = match text {
                Some(text) => (text.nfc().collect::<String>().into(), false),
                None => encoding.decode_without_bom_handling(bytes),
            };
            match has_errors || *bytes_by_text.entry(text.to_string()).or_insert(bytes) != bytes {
                true => percent_encode(bytes),
                false => text.into_owned(),
            }
        });
        names.push(components.collect::<Vec<_>>().join("/"));
    }
    names
}

/// Returns `bytes` with each non-ASCII byte written as `%XX`.
fn percent_encode(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| match byte.is_ascii() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{GBK, WINDOWS_1252};

    fn decode_names(names: &[&[u8]], encoding: &'static Encoding) -> Vec<String> {
        let paths = names.iter().map(|name| RawPath {
            bytes: name.to_vec(),
            trusts_utf8: true,
        });
        decode_paths(&Vec::from_iter(paths), Some(encoding))
    }

    #[test]
    fn distinct_raw_names_decode_to_distinct_names() {
        let invalid = decode_names(&[b"a\xff.c", b"a\xfe.c"], GBK);
        assert_eq!(invalid, ["a%FF.c", "a%FE.c"]);
        let colliding = decode_names(&[b"\xe9.c", "é.c".as_bytes()], WINDOWS_1252);
        assert_eq!(colliding, ["%E9.c", "é.c"]);
    }

    #[test]
    fn decomposed_name_is_composed_unless_it_would_collide() {
        let names = ["e\u{301}.c", "e\u{301}.h", "é.h"].map(str::as_bytes);
        assert_eq!(decode_names(&names, GBK), ["é.c", "e%CC%81.h", "é.h"]);
    }

    #[test]
    fn backslash_byte_in_multibyte_character_is_not_a_separator() {
        assert_eq!(decode_names(&[b"a\\\xd5\x5c.c"], GBK), ["a\\誠.c"]);
    }

    #[test]
    fn only_tool_generated_entries_are_skipped() {
        for (name, expected) in [
            ("./a/.hidden.c", EntryClass::Regular),
            ("a/target", EntryClass::Regular),
            ("a/target/x.rs", EntryClass::Generated(8)),
            ("a/.gradle/x", EntryClass::Generated(9)),
            ("a\\.git\\HEAD", EntryClass::Ignored),
            ("a/._main.c", EntryClass::Ignored),
        ] {
            assert_eq!(classify_entry(name.as_bytes(), false), expected, "{name}");
        }
    }
}
