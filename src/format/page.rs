//! The dungeon or pack inside an exported page: its JSON, in a script element that is only data.

use std::io::{self, Write};

use super::{Error, Input, Reading, json};
use crate::dungeon::Contents;
use crate::progress::Progress;

const START: &str = r#"<script type="application/json" id="dungeonlab">"#;
const END: &str = "</script>";
/// How `<` is written in the JSON, so that no text can end the element.
const ESCAPED: &str = r"\u003C";

pub(crate) fn write_data(
    contents: &Contents,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let mut data = Vec::new();
    json::write(contents, &mut data, progress)?;
    writeln!(out, "{START}\n{}{END}", String::from_utf8_lossy(&data).replace('<', ESCAPED))
}

/// Whether `text` is a page that we exported.
pub(crate) fn is_ours(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(START)
}

pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &input.text()?.content;
    if !is_ours(text) {
        return Ok(None);
    }
    let Some((_, rest)) = text.split_once(START) else { return Ok(None) };
    let (data, _) = rest.split_once(END).ok_or_else(|| Error::content("the page is cut off"))?;
    let parts: Vec<_> = data.split(r"\\").map(|part| part.replace(ESCAPED, "<")).collect();
    let data = parts.join(r"\\");
    let inside = Input::new(data.as_bytes(), None, input.choices, input.progress);
    let readings =
        json::read(&inside).and_then(|found| found.ok_or_else(|| Error::content("it is damaged")));
    let readings = readings.map_err(|cause| cause.at("the puzzle in this page"))?;
    Ok(Some(readings.into_iter().map(|reading| reading.carried_in("a page")).collect()))
}
