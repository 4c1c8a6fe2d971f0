//! The cells of LaTeX matrices, arrays and tables.

use std::ops::Range;

const BEGIN: &str = "\\begin{";
/// Commands that only draw lines or set the type.
const DECORATIONS: &str =
    "hline toprule midrule bottomrule textbf mathbf mathrm text boxed underline !";
const SYMBOLS: [(&str, &str); 6] =
    [("\\infty", "∞"), ("\\times", "X"), ("\\,", " "), ("{,}", ","), ("{-}", "-"), ("$", "")];

/// Each matrix's place in `text`, and its rows.
pub(super) fn matrices(text: &str) -> Vec<(Range<usize>, Vec<Vec<String>>)> {
    let mut matrices = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(BEGIN).map(|start| at + start) {
        at = start + BEGIN.len();
        let Some((name, _)) = text[at..text.floor_char_boundary(at + 20)].split_once('}') else {
            continue;
        };
        let has_columns = name.starts_with("array") || name.starts_with("tabular");
        if !has_columns && !name.contains("matrix") {
            continue;
        }
        at += name.len() + 1;
        let closing = format!("\\end{{{name}}}");
        let Some((mut body, _)) = text[at..].split_once(&closing) else { break };
        at += body.len() + closing.len();
        // The alignment of the columns comes first, as `{|c|c|}` or `[r]`.
        if has_columns || body.starts_with('[') {
            let end = body.find(if has_columns { '}' } else { ']' });
            body = &body[end.map_or(0, |end| end + 1)..];
        }
        let rows = body.split("\\\\").map(|row| row.split('&').map(plain).collect::<Vec<_>>());
        let rows = rows.filter(|row| row.len() > 1 || !row[0].trim().is_empty());
        matrices.push((start..at, rows.collect()));
    }
    matrices
}

/// A cell's text. Braces become line breaks, so that two numbers can't run together.
fn plain(cell: &str) -> String {
    let mut cell = cell.to_owned();
    for (symbol, plain) in SYMBOLS {
        cell = cell.replace(symbol, plain);
    }
    for name in DECORATIONS.split(' ') {
        cell = cell.replace(&format!("\\{name}{{"), "").replace(&format!("\\{name}"), "");
    }
    cell.replace(['{', '}'], "\n")
}
