//! HTML tables and LaTeX matrices, whose cells are read as a table with tabs.

mod html;
mod latex;

use std::borrow::Cow;

use super::candidate::Found;
use super::code::Context;
use super::normalise::{cut_out, normalise};
use super::table;
use crate::format::Error;
use crate::progress::Progress;

pub(in crate::format) fn has_html_table(text: &str) -> bool {
    ["<td", "<TD"].iter().any(|tag| text.contains(tag))
}

/// The tables, and the text without them.
pub(super) fn read<'a>(text: &'a str, progress: &Progress) -> Result<(Found, Cow<'a, str>), Error> {
    let mut tables = if has_html_table(text) { html::tables(text) } else { Vec::new() };
    tables.extend(latex::matrices(text));
    tables.sort_by_key(|(span, _)| span.start);
    let mut found = Found::default();
    let (mut counted, mut line) = (0, 1);
    for (span, rows) in &tables {
        line += text[counted..span.start].matches('\n').count();
        counted = span.start;
        let lines: String = rows.iter().filter(|it| !it.is_empty()).map(|it| as_line(it)).collect();
        let mut table = table::split_by('\t', &lines, Context::Data, progress)?;
        for sheet in &mut table.sheets {
            sheet.line = line;
            sheet.is_listed_last = true;
        }
        found.merge(table);
    }
    let spans: Vec<_> = tables.into_iter().map(|(span, _)| span).collect();
    Ok((found, cut_out(text, &spans, "table")))
}

/// A row as quoted cells, without the margin of any quotation or comment that the table is in. A
/// line break in a cell becomes two spaces, since one could group thousands.
fn as_line(row: &[String]) -> String {
    let quoted = |cell: &String| {
        let cell = normalise(cell).replace(['"', '\t'], " ");
        let cell = cell.replace("\n>", "\n").replace("\n//", "\n").replace("\n# ", "\n");
        format!("\"{}\"", cell.lines().map(str::trim).collect::<Vec<_>>().join("  ").trim())
    };
    row.iter().map(quoted).collect::<Vec<_>>().join("\t") + "\n"
}
