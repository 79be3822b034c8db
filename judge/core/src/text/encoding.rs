//! Decodes bytes to text, with one `chardetng` call or with the encoding given by `--encoding`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

/// The maximum number of bytes given to the detector. It reads only a few megabytes a second, and more input
/// does not improve its result.
const MAX_SAMPLE_BYTES: usize = 64 << 10;

static CURRENT_ENCODING: OnceLock<TextEncoding> = OnceLock::new();

/// An encoding that the user names by its WHATWG label, such as `gbk` or `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TextEncoding(pub &'static Encoding);

impl TextEncoding {
    /// Makes this process decode all text that is not Unicode with this encoding, in place of
    /// detection. Only the first call has an effect.
    pub fn set_current(self) {
        CURRENT_ENCODING.get_or_init(|| self);
    }

    /// Returns the encoding given to [`TextEncoding::set_current`], if any.
    pub fn current() -> Option<TextEncoding> {
        CURRENT_ENCODING.get().copied()
    }
}

impl FromStr for TextEncoding {
    type Err = String;

    fn from_str(label: &str) -> Result<TextEncoding, String> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(TextEncoding).ok_or_else(|| {
            format!(
                "unknown encoding `{}`: use a label such as gbk, big5, shift_jis, euc-kr or windows-1252",
                super::escape_control_characters(label)
            )
        })
    }
}

impl TryFrom<String> for TextEncoding {
    type Error = String;

    fn try_from(label: String) -> Result<TextEncoding, String> {
        label.parse()
    }
}

impl From<TextEncoding> for String {
    fn from(encoding: TextEncoding) -> String {
        encoding.to_string()
    }
}

impl fmt::Display for TextEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// Returns the common encoding of `samples`, such as the file names in one archive.
///
/// Detection is unreliable on a few bytes, so pass all samples that share an encoding.
pub fn detect_encoding(samples: impl IntoIterator<Item = impl AsRef<[u8]>>) -> &'static Encoding {
    let mut non_ascii_lines = Vec::new();
    for sample in samples {
        let lines = sample.as_ref().split(|byte| b"\r\n".contains(byte));
        let bytes = lines
            .filter(|line| !line.is_ascii())
            .flat_map(|line| line.iter().chain(b"\n"));
        non_ascii_lines.extend(bytes.take(MAX_SAMPLE_BYTES - non_ascii_lines.len()));
    }
    // An incomplete last character is no error, since the limit may fall inside one.
    let is_invalid_utf8 =
        str::from_utf8(&non_ascii_lines).is_err_and(|error| error.error_len().is_some());
    if let Some(TextEncoding(encoding)) = TextEncoding::current().filter(|_| is_invalid_utf8) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // `last` is false, since `MAX_SAMPLE_BYTES` may fall inside a character.
    detector.feed(&non_ascii_lines, false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Returns true if `bytes` is valid UTF-8 or starts with a byte-order mark.
pub fn is_unicode(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() || Encoding::for_bom(bytes).is_some()
}

/// Decodes `bytes` with `encoding`, unless [`is_unicode`] holds for them.
pub fn decode_as<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let encoding = if is_unicode(bytes) { UTF_8 } else { encoding };
    encoding.decode(bytes).0
}

/// Decodes the contents of one file, detecting the encoding from `bytes` alone.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    detect_file_encoding(bytes).decode(bytes).0
}

/// Returns the encoding that [`decode`] uses for `bytes`.
pub fn detect_file_encoding(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if is_unicode(bytes) => UTF_8,
        None => detect_encoding([bytes]),
    }
}

/// Replaces each CR that is not followed by LF with LF. Byte offsets are preserved.
pub fn normalize_line_endings(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    let characters = text
        .char_indices()
        .map(|(index, character)| match character {
            '\r' if !text[index..].starts_with("\r\n") => '\n',
            _ => character,
        });
    characters.collect()
}

/// Decodes a file name that may not be UTF-8.
pub fn decode_file_name(name: impl AsRef<OsStr>) -> String {
    decode(name.as_ref().as_encoded_bytes()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn decode_detects_legacy_encodings() {
        let late_non_ascii = format!("{}// 空格向上移动\n", "int a;\n".repeat(20_000));
        for (encoding, text) in [
            (UTF_8, "上"),
            (WINDOWS_1252, r#"puts("\"passé\"");"#),
            (WINDOWS_1252, "José"),
            (WINDOWS_1252, "int größe;"),
            (GBK, "错误: 除以零"),
            (GBK, "int 步数; // 八数码问题，用逆序对判断是否有解"),
            (GBK, &late_non_ascii),
            (GBK, &"请按任意键继续".repeat(9_000)),
            (BIG5, "// 這個盤面沒有解答"),
            (SHIFT_JIS, "// 空白を上に動かす"),
            (WINDOWS_1251, "// решения нет"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
        assert_eq!(decode(b"\xff\xfeu\0p\0"), "up");
        assert_eq!(decode(b"\xef\xbb\xbfup"), "up");
    }

    #[test]
    fn detect_encoding_combines_short_samples() {
        for (encoding, names) in [
            (GBK, ["1-郑伟.c", "2-李四.c", "3-王五.c"]),
            (GBK, ["王芳", "刘洋", "陈静"]),
            (WINDOWS_1252, ["Müller", "Zoë", "Peña"]),
        ] {
            let detected = detect_encoding(names.map(|name| encoding.encode(name).0));
            assert_eq!(detected, encoding, "{names:?}");
        }
    }

    #[test]
    fn decode_as_ignores_encoding_for_unicode_input() {
        assert_eq!(decode_as("上".as_bytes(), GBK), "上");
        assert_eq!(decode_as(b"\xc9\xcf", GBK), "上");
    }

    #[test]
    fn encoding_label_parses_in_any_case_and_round_trips() {
        assert_eq!("GB2312".parse(), Ok(TextEncoding(GBK)));
        assert_eq!(
            TextEncoding(BIG5).to_string().parse(),
            Ok(TextEncoding(BIG5))
        );
        assert!("klingon".parse::<TextEncoding>().is_err());
    }

    #[test]
    fn normalize_line_endings_replaces_only_lone_cr() {
        assert_eq!(normalize_line_endings("a\rb\r\nc\r\r"), "a\nb\r\nc\n\n");
    }
}
