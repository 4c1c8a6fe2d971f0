//! HTML tables and LaTeX matrices, which are turned into lines of cells.

use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Found<'a> {
    /// Each with the line that it starts on, and with tabs between its cells.
    pub tables: Vec<(usize, String)>,
    /// The text without them.
    pub rest: Cow<'a, str>,
}

pub(in crate::format) fn has_html_table(text: &str) -> bool {
    ["<td", "<TD"].iter().any(|tag| text.contains(tag))
}

pub(super) fn find(text: &str) -> Found<'_> {
    let mut spans = if has_html_table(text) { html_tables(text) } else { Vec::new() };
    spans.extend(latex_matrices(text));
    spans.sort_by_key(|(span, _)| span.start);
    let (mut tables, mut rest, mut copied, mut line) = (Vec::new(), String::new(), 0, 1);
    for (span, table) in spans {
        let Some(before) = text.get(copied..span.start) else { continue };
        let inner_lines = text[span.clone()].matches('\n').count();
        line += before.matches('\n').count();
        tables.push((line, table));
        rest.extend([before, "table", &"\n".repeat(inner_lines)]);
        (copied, line) = (span.end, line + inner_lines);
    }
    let rest = if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(rest + &text[copied..]) };
    Found { tables, rest }
}

/// An empty cell is written as quotes, so that a row of them is not a blank line.
fn as_lines(rows: Vec<Vec<String>>) -> String {
    let cell = |cell: &String| match cell.split_whitespace().collect::<Vec<_>>().join(" ") {
        text if text.is_empty() => "\"\"".into(),
        text => text,
    };
    let rows = rows.iter().filter(|row| !row.is_empty());
    rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n").collect()
}

fn html_tables(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut tables, mut open, mut at) = (Vec::new(), None::<(usize, Vec<Vec<String>>)>, 0);
    let mut is_in_cell = false;
    while let Some(start) = text[at..].find('<').map(|start| at + start)
        && let Some(end) = text[start..].find('>').map(|end| start + end + 1)
    {
        let cell = open.as_mut().and_then(|(_, rows)| rows.last_mut()?.last_mut());
        cell.filter(|_| is_in_cell)
            .into_iter()
            .for_each(|cell| *cell += &html_text(&text[at..start]));
        let tag = text[start + 1..end - 1].to_ascii_lowercase();
        match (tag.split(|c: char| c.is_whitespace()).next().unwrap_or_default(), &mut open) {
            ("table", _) => open = Some((start, Vec::new())),
            ("/table", _) => {
                tables.extend(open.take().map(|(first, rows)| (first..end, as_lines(rows))))
            }
            ("tr", Some((_, rows))) => rows.push(Vec::new()),
            ("td" | "th", Some((_, rows))) => {
                rows.last_mut().into_iter().for_each(|row| row.push(String::new()));
                is_in_cell = true;
            }
            ("/td" | "/th" | "/tr", _) => is_in_cell = false,
            // Two numbers must not run together.
            ("br" | "br/" | "/p" | "/div" | "sup" | "sub", Some((_, rows))) if is_in_cell => {
                rows.last_mut()
                    .and_then(|row| row.last_mut())
                    .into_iter()
                    .for_each(|cell| *cell += "\u{A0}");
            }
            _ => {}
        }
        at = end;
    }
    tables
}

fn html_text(text: &str) -> String {
    let named = [
        ("&minus;", "-"),
        ("&ndash;", "-"),
        ("&#8722;", "-"),
        ("&#x2212;", "-"),
        ("&#45;", "-"),
        ("&plus;", "+"),
        ("&#43;", "+"),
        ("&nbsp;", " "),
        ("&#160;", " "),
        ("&infin;", "∞"),
    ];
    named.iter().fold(text.to_owned(), |text, (entity, plain)| {
        if text.contains(entity) { text.replace(entity, plain) } else { text }
    })
}

fn latex_matrices(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut matrices, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find("\\begin{").map(|start| at + start) {
        at = start + "\\begin{".len();
        let Some((name, after)) = text[at..text.floor_char_boundary(at + 20)].split_once('}')
        else {
            continue;
        };
        let has_columns = name.starts_with("array") || name.starts_with("tabular");
        if !has_columns && !name.contains("matrix") {
            continue;
        }
        at += name.len() + 1;
        let closing = format!("\\end{{{name}}}");
        let Some(length) = text[at..].find(&closing) else { break };
        let mut body = &text[at..at + length];
        if has_columns || after.starts_with('[') {
            body =
                body.split_once(if has_columns { '}' } else { ']' }).map_or(body, |(_, rest)| rest);
        }
        let row = |row: &str| row.split('&').map(latex_text).collect::<Vec<_>>();
        let rows =
            body.split("\\\\").map(row).filter(|row| row.len() > 1 || !row[0].trim().is_empty());
        at += length + closing.len();
        matrices.push((start..at, as_lines(rows.collect())));
    }
    matrices
}

/// Without the commands that only draw lines or set the type.
fn latex_text(cell: &str) -> String {
    let plain = [
        "hline",
        "toprule",
        "midrule",
        "bottomrule",
        "textbf",
        "mathbf",
        "mathrm",
        "text",
        "boxed",
        "underline",
        ",",
        "!",
    ];
    let cell =
        plain.iter().fold(cell.replace("\\infty", "∞").replace("\\times", "X"), |cell, name| {
            cell.replace(&format!("\\{name}"), "")
        });
    cell.replace(['{', '}', '$'], "")
}
