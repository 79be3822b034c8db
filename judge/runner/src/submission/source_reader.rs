//! Finds and decodes the sources among a submission's files.

use super::entry_points::{CodeFile, SourceKind};
use super::language::{Language, SourceLayout};
use super::language_registry::LanguageRegistry;
use super::notebook::{NotebookProgram, convert_export, convert_notebook};
use super::project_tree::{get_parent, resolve_path};
use super::{ListedFile, NoProgramReason, SourceFile};
use crate::file_tree::{EntryClass, classify_entry};
use encoding_rs::Encoding;
use judge_core::error::Result;
use judge_core::files::{self, get_extension, get_stem};
use judge_core::text::{decode, detect_encoding, is_unicode};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// The limit on all sources together. A source that embeds the answer to every board fits.
pub const MAX_SOURCE_MIB: u64 = 16;
pub const MAX_SOURCE_FILES: usize = 1000;
/// Most of a notebook is stored output, which does not count as source.
const MAX_NOTEBOOK_MIB: u64 = 256;
/// A larger text file is data, and is not searched for a program.
const MAX_PLAIN_TEXT_BYTES: u64 = 256 << 10;

/// A file that was identified as code, and has yet to be read.
pub struct PendingSource<'a> {
    /// The name of `file`, or of a source that a notebook cell in `file` writes.
    pub name: String,
    pub file: &'a ListedFile,
    pub language: &'a Arc<Language>,
    pub kind: SourceKind,
    /// The code, if it differs from the file's contents.
    extracted_code: Option<String>,
}

impl<'a> PendingSource<'a> {
    pub fn new(
        file: &'a ListedFile,
        language: &'a Arc<Language>,
        kind: SourceKind,
    ) -> PendingSource<'a> {
        PendingSource {
            name: file.name.clone(),
            file,
            language,
            kind,
            extracted_code: None,
        }
    }

    fn with_code(self, code: String) -> PendingSource<'a> {
        PendingSource {
            extracted_code: Some(code),
            ..self
        }
    }
}

/// Returns the sources in `files`, which are identified by their names or else by their contents.
pub fn find_sources<'a>(
    files: &'a [ListedFile],
    languages: &'a LanguageRegistry,
) -> Result<Vec<PendingSource<'a>>> {
    let file_names: HashSet<_> = files.iter().map(|file| Path::new(&file.name)).collect();
    let mut sources = Vec::new();
    for file in files {
        let export_name = Path::new(&file.name).with_extension("py");
        match (
            languages.find_by_file_name(&file.name),
            &*get_extension(&file.name),
        ) {
            (Some(python), "py") => {
                let source = PendingSource::new(file, python, SourceKind::Source);
                sources.extend(expand_export(source, languages)?);
            }
            (Some(language), _) => {
                sources.push(PendingSource::new(file, language, SourceKind::Source))
            }
            // A notebook that was also exported is judged from the export.
            (None, "ipynb") if !file_names.contains(&*export_name) => {
                sources.extend(read_notebook(file, languages)?);
            }
            (None, "txt") => sources.extend(read_text_file(file, languages)?),
            _ => {}
        }
    }
    // A submitted file takes precedence over a cell that writes it, and one cell over another.
    let mut written_names = HashSet::new();
    sources.retain(|source| {
        source.name == source.file.name
            || (!file_names.contains(Path::new(&source.name))
                && written_names.insert(source.name.clone()))
    });
    Ok(sources)
}

fn read_notebook<'a>(
    file: &'a ListedFile,
    languages: &'a LanguageRegistry,
) -> Result<Vec<PendingSource<'a>>> {
    let program = convert_notebook(&decode(&files::read(&file.path, MAX_NOTEBOOK_MIB)?));
    let Some((program, python)) = program.zip(languages.find_by_id("python")) else {
        return Ok(Vec::new());
    };
    let source = PendingSource::new(file, python, SourceKind::Notebook);
    Ok(list_notebook_sources(source, program, languages))
}

/// Converts the Python `source` if it was exported from a notebook, and otherwise returns it as is.
fn expand_export<'a>(
    source: PendingSource<'a>,
    languages: &'a LanguageRegistry,
) -> Result<Vec<PendingSource<'a>>> {
    // A larger file is reported with the total size of the sources.
    if source.file.get_size()? <= MAX_SOURCE_MIB << 20
        && let Ok(text) = String::from_utf8(files::read(&source.file.path, MAX_SOURCE_MIB)?)
        && let Some(program) = convert_export(text.trim_start_matches('\u{feff}'))
    {
        return Ok(list_notebook_sources(source, program, languages));
    }
    Ok(vec![source])
}

/// Returns `notebook` with the code of `program`, and then the sources that its cells write. Any
/// other file that a cell writes is created by a statement at the start of the program.
fn list_notebook_sources<'a>(
    notebook: PendingSource<'a>,
    mut program: NotebookProgram,
    languages: &'a LanguageRegistry,
) -> Vec<PendingSource<'a>> {
    let mut sources = Vec::new();
    for (path, text) in std::mem::take(&mut program.written_files) {
        let header_language = languages
            .0
            .iter()
            .rfind(|language| language.is_support_file(&path));
        let (language, kind) = match (languages.find_by_file_name(&path), header_language) {
            (Some(language), _) => (language, SourceKind::Source),
            (None, Some(language)) if language.layout == SourceLayout::Linked => {
                (language, SourceKind::Header)
            }
            _ => {
                program.add_file_creation(&path, &text);
                continue;
            }
        };
        let name = resolve_path(get_parent(&notebook.name), &path);
        if let Some(name) = name.filter(|name| is_valid_name(name)) {
            let source = PendingSource::new(notebook.file, language, kind).with_code(text);
            sources.push(PendingSource { name, ..source });
        }
    }
    sources.insert(0, notebook.with_code(program.into_code()));
    sources
}

/// Returns whether a listing could contain `name`, which excludes the judge's own directory.
fn is_valid_name(name: &str) -> bool {
    name.len() < 200
        && !name.contains('\0')
        && classify_entry(name.as_bytes(), false) == EntryClass::Regular
}

/// Identifies a `.txt` file by a double extension, as in `a.cpp.txt`, or else by its contents.
fn read_text_file<'a>(
    file: &'a ListedFile,
    languages: &'a LanguageRegistry,
) -> Result<Option<PendingSource<'a>>> {
    if let Some(language) = languages.find_by_file_name(get_stem(&file.name)) {
        return Ok(Some(PendingSource::new(file, language, SourceKind::Source)));
    } else if file.get_size()? > MAX_PLAIN_TEXT_BYTES {
        return Ok(None);
    }
    // The text editor of an LMS indents with non-breaking spaces.
    let code = decode(&files::read(&file.path, MAX_SOURCE_MIB)?).replace('\u{a0}', " ");
    let language = languages.detect_from_text(&code);
    Ok(language
        .map(|language| PendingSource::new(file, language, SourceKind::PlainText).with_code(code)))
}

/// Returns the headers and other support files that the languages of `sources` may need.
pub fn find_headers<'a>(
    files: &'a [ListedFile],
    sources: &[PendingSource<'a>],
) -> Vec<PendingSource<'a>> {
    let source_names: HashSet<_> = sources.iter().map(|source| &source.file.name).collect();
    let mut languages: Vec<_> = sources.iter().map(|source| source.language).collect();
    languages.sort_by_key(|language| &language.id);
    languages.dedup_by_key(|language| &language.id);
    files
        .iter()
        .filter(|file| !source_names.contains(&file.name))
        .filter_map(|file| {
            let language = languages
                .iter()
                .rfind(|language| language.is_support_file(&file.name))?;
            Some(PendingSource::new(file, language, SourceKind::Header))
        })
        .collect()
}

/// Reads `pending` and converts it to UTF-8. Files that are not Unicode are decoded as `encoding`,
/// or as the encoding that is detected over all of them.
pub fn read_code_files(
    pending: &[PendingSource<'_>],
    encoding: Option<&'static Encoding>,
) -> Result<Result<Vec<CodeFile>, NoProgramReason>> {
    let (mut sources, mut total_bytes) = (Vec::new(), 0);
    for source in pending {
        let name = source.name.clone();
        total_bytes += match &source.extracted_code {
            Some(code) => code.len() as u64,
            None => source.file.get_size()?,
        };
        if total_bytes > MAX_SOURCE_MIB << 20 || sources.len() == MAX_SOURCE_FILES {
            return Ok(Err(NoProgramReason::TooLarge { file: name }));
        }
        sources.push(match &source.extracted_code {
            Some(code) => SourceFile::new(name, code.as_bytes()),
            None => SourceFile::new(name, &files::read(&source.file.path, MAX_SOURCE_MIB)?),
        });
    }
    let contents = sources.iter().map(|source| &source.bytes);
    let encoding =
        encoding.unwrap_or_else(|| detect_encoding(contents.filter(|bytes| !is_unicode(bytes))));
    let code_files = sources.into_iter().zip(pending).map(|(source, pending)| {
        let source = source.convert_to_utf8(encoding, pending.language);
        CodeFile {
            origin: pending.file.name.clone(),
            ..CodeFile::new(source, pending.language, pending.kind)
        }
    });
    Ok(Ok(code_files.collect()))
}
