//! Reads the entries of a directory, or of an archive in any supported format.

use super::{ArchiveEntry, ArchiveError, BlobStore, EntryContent, UnpackBudget, convert};
use crate::file_tree::{self, EntryClass, RawPath};
use encoding_rs::Encoding;
use judge_core::files::get_extension;
use sandbox::Sandbox;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

const EXTENSIONS: [&str; 10] = [
    "zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "tbz2", "xz", "txz",
];
const ZIP_UTF8_FLAG: u16 = 1 << 11;
/// Allowance for a tar file's headers and padding, in addition to its contents.
const TAR_OVERHEAD_BYTES: u64 = 64 << 20;
const MAX_XZ_DICTIONARY_KIB: u32 = 256 << 10;

#[derive(Clone, Copy)]
pub enum ArchiveFormat {
    Zip,
    SevenZip,
    Rar,
    Tar,
    TarGzip,
    TarBzip2,
    TarXz,
}

/// Returns whether `name` has an archive's extension. The contents cannot decide this, because
/// `.docx` and `.jar` files are zip archives too.
pub fn is_archive(name: impl AsRef<Path>) -> bool {
    EXTENSIONS.contains(&&*get_extension(name))
}

/// Detects the format of the archive at `path` from its first bytes. The extension is unreliable,
/// because students rename `.rar` files to pass an LMS's upload filter.
pub fn detect_format(path: &Path) -> io::Result<ArchiveFormat> {
    let mut header = Vec::new();
    File::open(path)?.take(262).read_to_end(&mut header)?;
    Ok(match header[..] {
        _ if header.get(257..) == Some(b"ustar") => ArchiveFormat::Tar,
        [b'7', b'z', 0xbc, 0xaf, ..] => ArchiveFormat::SevenZip,
        [b'R', b'a', b'r', b'!', ..] => ArchiveFormat::Rar,
        [0x1f, 0x8b, ..] => ArchiveFormat::TarGzip,
        [b'B', b'Z', b'h', ..] => ArchiveFormat::TarBzip2,
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ArchiveFormat::TarXz,
        _ => ArchiveFormat::Zip,
    })
}

/// Reads directories and archives, storing file contents in `blobs` within `budget`.
pub struct ArchiveReader<'a> {
    pub blobs: &'a BlobStore,
    pub budget: UnpackBudget,
    pub sandbox: Sandbox,
    /// The encoding of paths that are not UTF-8. If `None`, it is detected for each archive.
    pub encoding: Option<&'static Encoding>,
    /// The path components read so far that are not UTF-8.
    pub legacy_names: Vec<Vec<u8>>,
    raw_entries: Vec<(RawPath, EntryContent)>,
}

/// An entry whose contents are not stored yet.
enum EntrySource<R> {
    File { contents: io::Result<R>, size: u64 },
    Directory,
    Link,
}

fn to_corrupt_error(error: impl std::error::Error + Send + Sync + 'static) -> ArchiveError {
    ArchiveError::Corrupt(io::Error::other(error))
}

/// Splits the decoded path `name` at slashes and backslashes, and marks a path that would escape.
fn create_entry(name: &str, content: EntryContent) -> ArchiveEntry {
    let name = name.replace('\\', "/");
    let parts: Vec<String> = name
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .map(str::to_owned)
        .collect();
    let is_escaping = name.starts_with('/')
        || name.get(1..3) == Some(":/")
        || name.contains('\0')
        || parts.iter().any(|part| part == "..");
    let content = if is_escaping {
        EntryContent::Escaping
    } else {
        content
    };
    ArchiveEntry { parts, content }
}

impl<'a> ArchiveReader<'a> {
    pub fn new(blobs: &'a BlobStore, budget: UnpackBudget, sandbox: Sandbox) -> ArchiveReader<'a> {
        ArchiveReader {
            blobs,
            budget,
            sandbox,
            encoding: None,
            legacy_names: Vec::new(),
            raw_entries: Vec::new(),
        }
    }

    /// Returns the sorted entries of the directory or archive at `path`, which is not modified.
    pub fn read_entries(&mut self, path: &Path) -> Result<Vec<ArchiveEntry>, ArchiveError> {
        let result = if path.is_dir() {
            self.read_directory(path)
        } else {
            self.read_archive(path)
        };
        let (paths, contents): (Vec<_>, Vec<_>) = self.raw_entries.drain(..).unzip();
        result?;
        self.legacy_names
            .extend(file_tree::collect_legacy_names(&paths));
        let names = file_tree::decode_paths(&paths, self.encoding);
        let mut entries: Vec<_> = std::iter::zip(names, contents)
            .map(|(name, content)| create_entry(&name, content))
            .filter(|entry| !entry.parts.is_empty())
            .collect();
        entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        entries.dedup();
        Ok(entries)
    }

    /// Returns the entries of the directory at `path`, or one entry if `path` is a file.
    pub fn read_submission(&mut self, path: &Path) -> Result<Vec<ArchiveEntry>, ArchiveError> {
        if path.is_dir() {
            return self.read_entries(path);
        }
        let file = File::open(path).map_err(ArchiveError::Corrupt)?;
        let name = judge_core::text::decode_file_name(path.file_name().unwrap_or(path.as_os_str()));
        Ok(vec![ArchiveEntry {
            parts: vec![name],
            content: self.blobs.store_stream(file, 0, &mut self.budget)?,
        }])
    }

    /// Stores the entry at the raw path `name`, unless it is ignored. All entries of a directory of
    /// build output are replaced by one entry for that directory.
    fn add_entry(
        &mut self,
        name: &[u8],
        trusts_utf8: bool,
        source: EntrySource<impl Read>,
    ) -> Result<(), ArchiveError> {
        let is_directory = matches!(source, EntrySource::Directory);
        let (name, content) = match file_tree::classify_entry(name, is_directory) {
            EntryClass::Ignored => return Ok(()),
            EntryClass::Generated(end) => (&name[..end], EntryContent::Generated),
            EntryClass::Regular => (name, self.store_content(source)?),
        };
        let previous_name = self.raw_entries.last().map(|(path, _)| &path.bytes[..]);
        if content == EntryContent::Generated && previous_name == Some(name) {
            return Ok(());
        }
        self.budget.consume(1, 0)?;
        let bytes = name.to_vec();
        self.raw_entries
            .push((RawPath { bytes, trusts_utf8 }, content));
        Ok(())
    }

    fn store_content(
        &mut self,
        source: EntrySource<impl Read>,
    ) -> Result<EntryContent, ArchiveError> {
        match source {
            EntrySource::Directory => Ok(EntryContent::Directory),
            EntrySource::Link => Ok(EntryContent::Link),
            EntrySource::File { contents, size } => match contents {
                Ok(contents) => self.blobs.store_stream(contents, size, &mut self.budget),
                Err(error) => Ok(EntryContent::Unreadable(error.to_string())),
            },
        }
    }

    fn read_directory(&mut self, directory: &Path) -> Result<(), ArchiveError> {
        for entry in file_tree::walk_directory(directory) {
            let (path, source) = match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    (entry.into_path(), EntrySource::Directory)
                }
                Ok(entry) if entry.file_type().is_file() => {
                    let size = entry.metadata().map_or(0, |file| file.len());
                    let contents = File::open(entry.path());
                    (entry.into_path(), EntrySource::File { contents, size })
                }
                Ok(entry) => (entry.into_path(), EntrySource::Link),
                // An unreadable subdirectory affects only the submission that contains it.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) if error.depth() > 0 => {
                        let contents = Err(cause.kind().into());
                        (path.join("…"), EntrySource::File { contents, size: 0 })
                    }
                    _ => return Err(to_corrupt_error(error)),
                },
            };
            self.add_entry(&RawPath::relative_to(directory, &path).bytes, true, source)?;
        }
        Ok(())
    }

    fn read_archive(&mut self, path: &Path) -> Result<(), ArchiveError> {
        let file = BufReader::new(File::open(path).map_err(ArchiveError::Corrupt)?);
        match detect_format(path).map_err(ArchiveError::Corrupt)? {
            ArchiveFormat::Zip => self.read_zip(file),
            ArchiveFormat::SevenZip => self.read_tar(BufReader::new(convert::convert_7z(
                path,
                self.sandbox,
                self.get_max_tar_bytes(),
            )?)),
            ArchiveFormat::Tar => self.read_tar(file),
            ArchiveFormat::TarGzip => self.read_tar(flate2::bufread::MultiGzDecoder::new(file)),
            ArchiveFormat::TarBzip2 => self.read_tar(bzip2::bufread::MultiBzDecoder::new(file)),
            ArchiveFormat::TarXz => self.read_tar(lzma_rust2::XzReader::new_mem_limit(
                file,
                true,
                MAX_XZ_DICTIONARY_KIB,
            )),
            ArchiveFormat::Rar => self.read_tar(BufReader::new(convert::convert_rar(
                path,
                self.sandbox,
                self.get_max_tar_bytes(),
            )?)),
        }
    }

    fn read_zip(&mut self, file: BufReader<File>) -> Result<(), ArchiveError> {
        let mut zip = zip::ZipArchive::new(file).map_err(to_corrupt_error)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(to_corrupt_error)?;
            let has_utf8_flag = entry.flags().as_u16() & ZIP_UTF8_FLAG != 0;
            entries.push((
                entry.name_raw().to_vec(),
                has_utf8_flag,
                entry.is_symlink(),
                entry.size(),
            ));
        }
        let all_utf8 = entries
            .iter()
            .all(|(name, ..)| str::from_utf8(name).is_ok());
        for (index, (name, has_utf8_flag, is_link, size)) in entries.into_iter().enumerate() {
            let kind = if name.ends_with(b"/") || (name.ends_with(b"\\") && size == 0) {
                EntrySource::Directory
            } else if is_link {
                EntrySource::Link
            } else {
                EntrySource::File {
                    contents: zip.by_index(index).map_err(io::Error::other),
                    size,
                }
            };
            self.add_entry(&name, has_utf8_flag || all_utf8, kind)?;
        }
        Ok(())
    }

    /// Returns the maximum size of a tar stream whose contents fit the remaining budget.
    fn get_max_tar_bytes(&self) -> u64 {
        self.budget.remaining_bytes() + TAR_OVERHEAD_BYTES
    }

    fn read_tar(&mut self, stream: impl Read) -> Result<(), ArchiveError> {
        let mut tar = tar::Archive::new(stream.take(self.get_max_tar_bytes()));
        for entry in tar.entries().map_err(ArchiveError::Corrupt)? {
            let entry = entry.map_err(ArchiveError::Corrupt)?;
            let (name, size, kind) = (
                entry.path_bytes().into_owned(),
                entry.size(),
                entry.header().entry_type(),
            );
            let mut contents = entry.take(size);
            let kind = match kind {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Regular | tar::EntryType::Continuous => EntrySource::File {
                    contents: Ok(&mut contents),
                    size,
                },
                tar::EntryType::Directory => EntrySource::Directory,
                _ => EntrySource::Link,
            };
            self.add_entry(&name, true, kind)?;
            // Reaching the next entry decompresses the unread rest of this one, so it counts too.
            self.budget.consume(0, contents.limit())?;
        }
        Ok(())
    }
}
