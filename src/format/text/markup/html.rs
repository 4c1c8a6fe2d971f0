//! The cells of HTML tables.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const HIDING_STYLES: [&str; 3] = ["display:none", "visibility:hidden", "visibility:collapse"];

/// A table's place in the text, and its rows.
type Table = (Range<usize>, Vec<Vec<String>>);

/// A table whose end tag has not come yet.
#[derive(Default)]
struct Open {
    start: usize,
    rows: Vec<Vec<String>>,
    is_in_cell: bool,
    /// The row so far is one `<th>`.
    has_row_header: bool,
    is_in_hidden_group: bool,
}

pub(super) fn tables(text: &str) -> Vec<Table> {
    let mut tables = Vec::new();
    let mut done = 0;
    // The text around a table may be source code, whose `a<b` is no tag.
    for (start, _) in text.match_indices('<') {
        let name = text.get(start + 1..start + 6).unwrap_or_default();
        if start >= done && (name.eq_ignore_ascii_case("table") || name.starts_with("!--")) {
            done = read_element(text, start, &mut tables);
        }
    }
    tables
}

/// Reads the table or comment at `start`, and returns where it ends.
fn read_element(text: &str, start: usize, tables: &mut Vec<Table>) -> usize {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut open = Vec::<Open>::new();
    for Ok(token) in Tokenizer::new_with_emitter(&text[start..], emitter) {
        match (token, open.last_mut()) {
            (Token::StartTag(tag), _) if tag.name == b"table" => {
                open.push(Open { start: start + tag.span.start, ..Open::default() });
            }
            (Token::EndTag(tag), Some(table)) if tag.name == b"table" => {
                // One that holds another is a page's layout, so its text stays in the page.
                let is_layout = tables.last().is_some_and(|(inner, _)| inner.start > table.start);
                let span = table.start..if is_layout { table.start } else { start + tag.span.end };
                tables.extend(open.pop().map(|table| (span, table.rows)));
                let Some(outer) = open.last_mut() else { return start + tag.span.end };
                outer.add_text("table");
            }
            (Token::StartTag(tag), Some(table)) => table.start_tag(&tag),
            (Token::EndTag(tag), Some(table)) if is_cell(&tag.name) => table.is_in_cell = false,
            (Token::EndTag(tag), Some(table)) if is_group(&tag.name) => {
                table.is_in_hidden_group = false
            }
            (Token::String(words), Some(table)) => table.add_text(&String::from_utf8_lossy(&words)),
            (Token::StartTag(tag), None) => return start + tag.span.end,
            (Token::Comment(comment), None) => return start + comment.span.end,
            _ => {}
        }
    }
    text.len()
}

fn is_cell(tag: &[u8]) -> bool {
    tag == b"td" || tag == b"th"
}

fn is_group(tag: &[u8]) -> bool {
    matches!(tag, b"thead" | b"tbody" | b"tfoot")
}

fn is_hidden(tag: &StartTag<usize>) -> bool {
    let style = tag.attributes.get(&b"style"[..]).map(|it| String::from_utf8_lossy(&it.value));
    let style = style.unwrap_or_default().to_ascii_lowercase().replace(char::is_whitespace, "");
    let hides = |rule: &str| HIDING_STYLES.iter().any(|it| rule.starts_with(it));
    tag.attributes.contains_key(&b"hidden"[..]) || style.split(';').any(hides)
}

impl Open {
    fn start_tag(&mut self, tag: &StartTag<usize>) {
        if tag.name == b"tr" {
            self.rows.push(Vec::new());
            self.is_in_cell = false;
        } else if is_cell(&tag.name) {
            // A number that heads its row is written as `2.`, to be checked as line numbers are.
            if let Some([header]) = self.rows.last_mut().map(Vec::as_mut_slice)
                && let Ok(number) = header.trim().parse::<u32>()
                && self.has_row_header
                && tag.name == b"td"
            {
                *header = format!("{number}.");
            }
            self.has_row_header = tag.name == b"th";
            // A number in a merged cell has no one place, so it must not pass for a cell.
            let spans = |name: &[u8]| tag.attributes.get(name).is_some_and(|it| it.value != b"1");
            self.add_cell(if spans(b"colspan") || spans(b"rowspan") { "merged: " } else { "" });
        } else if tag.name == b"br" {
            self.add_text("\n");
        }
        if is_group(&tag.name) {
            self.is_in_hidden_group = is_hidden(tag);
        } else if is_hidden(tag) || self.is_in_hidden_group && tag.name == b"tr" {
            self.add_cell("(hidden)");
        }
    }

    fn add_cell(&mut self, text: &str) {
        let mut row = self.rows.pop().unwrap_or_default();
        row.push(text.into());
        self.rows.push(row);
        self.is_in_cell = true;
    }

    /// Adds the text between two tags. A number ends with it, so that two can't run together.
    fn add_text(&mut self, text: &str) {
        let end = if text.contains(char::is_numeric) { "\n" } else { "" };
        match self.rows.last_mut().and_then(|row| row.last_mut()) {
            Some(cell) if self.is_in_cell => cell.extend([text, end]),
            _ if !end.is_empty() => self.add_cell(&format!("outside any cell: {text}{end}")),
            _ => {}
        }
    }
}
