//! Extracts a program that was pasted into an LMS's text editor, which saves it as HTML.

use html5gum::{Token, Tokenizer};

/// The file names under which an LMS exports online text.
pub const FILE_NAMES: [&str; 2] = ["onlinetext.html", "text.html"];

/// Returns the visible text of `html`, with its line breaks and indentation.
pub fn to_text(html: &str) -> String {
    // An LMS writes the names of the student and the assignment into these elements.
    const SKIPPED_TAGS: [&[u8]; 4] = [b"title", b"style", b"script", b"h1"];
    const BLOCK_TAGS: [&[u8]; 5] = [b"p", b"div", b"pre", b"li", b"tr"];
    let (mut text, mut is_skipped, mut is_verbatim) = (String::new(), false, false);
    for Ok(token) in Tokenizer::new(html) {
        let (name, is_start_tag) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(fragment) if !is_skipped => {
                let fragment = String::from_utf8_lossy(&fragment);
                let at_line_start = text.is_empty() || text.ends_with('\n');
                // A line break after a tag formats the HTML source and is not part of the program.
                text += match at_line_start && !is_verbatim {
                    true if fragment.contains('\n') && fragment.trim_ascii().is_empty() => "",
                    true => fragment.trim_start_matches(['\r', '\n']),
                    false => &fragment,
                };
                continue;
            }
            _ => continue,
        };
        match &name[..] {
            b"pre" => is_verbatim = is_start_tag,
            name if SKIPPED_TAGS.contains(&name) => is_skipped = is_start_tag,
            _ => {}
        }
        let ends_block =
            BLOCK_TAGS.contains(&&name[..]) && !text.is_empty() && !text.ends_with('\n');
        if ends_block || &name[..] == b"br" {
            text.push('\n');
        }
    }
    text.replace('\u{a0}', " ").replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn preserves_lines_and_indentation() {
        for html in [
            "<!DOCTYPE html><html><body><p>if a &lt; b:</p>\r\n<p>&nbsp; &nbsp; f(&quot;x&quot;)</p></body></html>",
            "<title>HW</title><h1>HW: Ada</h1><div>if <b>a</b> &lt; b:<br>\n&nbsp;&nbsp;&nbsp;&nbsp;f(\"x\")</div>",
            "<pre class=\"language-python\"><code>if a &lt; b:\n    f(\"x\")</code></pre>",
        ] {
            assert_eq!(super::to_text(html), "if a < b:\n    f(\"x\")\n", "{html}");
        }
    }
}
