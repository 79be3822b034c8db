//! Appends a case to a case file without changing any other byte of it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use judge_core::error::{ErrorContext, Result};
use judge_core::rules::Rules;
use judge_core::suite::{Case, Group, read_draft, writer};
use judge_core::text::{decode, detect_file_encoding, normalize_line_endings};
use judge_core::yaml::{YamlDocument, YamlPathSegment, double_quote, quote};
use std::ops::Range;
use std::path::Path;

/// A comment after a flow sequence may contain `]` too, so this many are tried, from the last.
const MAX_CLOSING_BRACKETS: usize = 8;

/// A replacement of a byte range of the decoded text.
struct TextEdit {
    range: Range<usize>,
    replacement: String,
}

/// Returns `bytes`, the contents of the file at `path`, with `case` appended. `draft` is the group that
/// the file currently holds.
pub fn append_case(path: &Path, bytes: &[u8], draft: &Group, case: &Case) -> Result<Vec<u8>> {
    let original = decode(bytes);
    let text = normalize_line_endings(&original);
    let document = YamlDocument::new(path, &text);
    let new_boards = (case.instance.start, case.instance.goal);
    if let Some(index) = draft
        .instances()
        .position(|instance| (instance.start, instance.goal) == new_boards)
    {
        let path = [YamlPathSegment::Key("cases"), YamlPathSegment::Index(index)];
        return Err(
            document.create_error_at(&path, &format!("this board is already case {}", index + 1))
        );
    }

    let newline = ["\r\n", "\r"]
        .into_iter()
        .find(|newline| original.contains(newline))
        .unwrap_or("\n");
    let list_position = document.find_position(&[YamlPathSegment::Key("cases")]);
    for TextEdit { range, replacement } in
        list_candidate_edits(&text, list_position, &draft.config.rules, case)
    {
        // If the file's encoding cannot represent the case's name, the escaped spelling is used.
        for replacement in [replacement.clone(), escape_case_name(&replacement, case)] {
            let replacement = replacement.replace('\n', newline);
            let mut expected = original.to_string();
            expected.replace_range(range.clone(), &replacement);
            let edited = splice_encoded(bytes, &range, &replacement);
            // The edits are guessed from the layout of the lines, so each is verified by parsing.
            if decode(&edited) == expected
                && has_appended_case(&YamlDocument::new(path, &expected), draft, case)
            {
                return Ok(edited);
            }
        }
    }
    Err("its layout cannot be preserved. Write `cases:` as a list with one dash for each case")
        .or_user_error("add to", path)
}

/// Returns true if `document` holds exactly the boards of `draft` followed by that of `case`.
fn has_appended_case(document: &YamlDocument, draft: &Group, case: &Case) -> bool {
    let groups = read_draft(document, Some(draft.config.rules.problem));
    groups.is_ok_and(|groups| {
        groups[0]
            .instances()
            .eq(draft.instances().chain([case.instance]))
    })
}

/// Returns the edits of `text` that might append `case`, the likeliest first. The list of cases starts at
/// the 1-based `line` and `column`.
fn list_candidate_edits(
    text: &str,
    (line, column): (usize, usize),
    rules: &Rules,
    case: &Case,
) -> Vec<TextEdit> {
    let line_start: usize = text
        .split_inclusive('\n')
        .take(line - 1)
        .map(str::len)
        .sum();
    let column_offset: usize = text[line_start..]
        .chars()
        .take(column - 1)
        .map(char::len_utf8)
        .sum();
    let list_start = line_start + column_offset;
    let list = &text[list_start..];
    if list.starts_with('[') && !list.starts_with("[]") {
        return list_flow_edits(text, list_start, &writer::format_flow_entry(rules, case));
    }

    let indent = if list.starts_with('-') {
        &text[line_start..list_start]
    } else {
        "  "
    };
    let list_end = line_start + measure_block_list(&text[line_start..], indent);
    let separator = if text[..list_end].ends_with('\n') {
        ""
    } else {
        "\n"
    };
    let entry = separator.to_owned() + &writer::format_block_entry(rules, case, indent);
    vec![match list.starts_with("[]") {
        // The brackets are removed, and a comment after them is kept.
        true => TextEdit {
            range: text[..list_start].trim_end().len()..list_end,
            replacement: text[list_start + 2..list_end].replace('\r', "") + &entry,
        },
        false => TextEdit {
            range: list_end..list_end,
            replacement: entry,
        },
    }]
}

/// Returns edits that insert `entry` before each closing bracket, with and without a leading comma.
fn list_flow_edits(text: &str, list_start: usize, entry: &str) -> Vec<TextEdit> {
    let list = &text[list_start..];
    let edits = list
        .rmatch_indices(']')
        .take(MAX_CLOSING_BRACKETS)
        .flat_map(|(index, _)| {
            let offset = list_start + list[..index].trim_end().len();
            [", ", " "].map(|separator| TextEdit {
                range: offset..offset,
                replacement: format!("{separator}{entry}"),
            })
        });
    edits.collect()
}

/// Returns the length in bytes of the block sequence at the start of `text`, whose dashes follow `indent`.
/// It ends before the next key, and comments after its last item belong to what follows.
fn measure_block_list(text: &str, indent: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let mut offset = lines.next().map_or(0, str::len);
    let mut length = offset;
    for line in lines {
        offset += line.len();
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let is_in_list = line.strip_prefix(indent).is_some_and(|rest| {
            rest.starts_with(|character: char| character == '-' || character.is_whitespace())
        });
        if !is_in_list || line.starts_with("---") {
            break;
        }
        length = offset;
    }
    length
}

/// Returns `entry` with the non-ASCII characters of the case's name written as escapes.
fn escape_case_name(entry: &str, case: &Case) -> String {
    let Some(name) = &case.name else {
        return entry.to_owned();
    };
    let escaped: String = double_quote(name)
        .chars()
        .map(|character| match character.is_ascii() {
            true => character.to_string(),
            false => format!("\\U{:08x}", u32::from(character)),
        })
        .collect();
    let spelling = [double_quote(name), quote(name)]
        .into_iter()
        .find(|spelling| entry.contains(spelling));
    spelling.map_or(entry.to_owned(), |spelling| {
        entry.replacen(&spelling, &escaped, 1)
    })
}

/// Returns `bytes` with `range` of their decoded text replaced by `replacement`, in the same encoding.
fn splice_encoded(bytes: &[u8], range: &Range<usize>, replacement: &str) -> Vec<u8> {
    let encoding = detect_file_encoding(bytes);
    // `encoding_rs` cannot encode UTF-16.
    let code_units = replacement.encode_utf16();
    let replacement: Vec<u8> = match encoding {
        _ if encoding == UTF_16LE => code_units.flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => code_units.flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(replacement).0.into_owned(),
    };
    let [start, end] =
        [range.start, range.end].map(|offset| to_encoded_offset(bytes, encoding, offset));
    [&bytes[..start], &replacement, &bytes[end..]].concat()
}

/// Returns the number of leading `bytes` that decode to `decoded_offset` bytes of UTF-8.
fn to_encoded_offset(bytes: &[u8], encoding: &'static Encoding, decoded_offset: usize) -> usize {
    let (mut decoder, mut decoded_length) = (encoding.new_decoder(), 0);
    let leading = bytes.iter().take_while(|&&byte| {
        let is_leading = decoded_length < decoded_offset;
        decoded_length += decoder.decode_to_utf8(&[byte], &mut [0; 16], false).2;
        is_leading
    });
    leading.count()
}
