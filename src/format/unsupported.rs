//! Telling people what a file is when it isn't one that we read.

use super::{Error, Input, Reading};

/// The attribute by which a page of our slides is known.
pub const SLIDES_MARK: &str = "data-slides";

const SAVE_AS_CSV: &str = "save the sheet as CSV, or copy its cells and paste them";
const PASTE: &str = "copy the grid from it and paste it";
const UNPACK: &str = "unpack it and open the file inside";
const OUR_PNG: &str = "only a PNG that Dungeon Lab exported carries its dungeon";

fn refusal(what: &str, advice: &str) -> Error {
    Error::content(format!("this is {what}, which Dungeon Lab doesn't read; {advice}"))
}

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<(), Error> {
    let head = &bytes[..bytes.len().min(1 << 16)];
    let mentions = |name: &[u8]| head.windows(name.len()).any(|window| window == name);
    let (what, advice) = match bytes {
        [b'P', b'K', 3, 4, ..] if mentions(b"xl/") => ("an Excel workbook", SAVE_AS_CSV),
        [b'P', b'K', 3, 4, ..] if mentions(b".spreadsheet") => {
            ("an OpenDocument workbook", SAVE_AS_CSV)
        }
        [b'P', b'K', 3, 4, ..] => {
            ("a workbook or a ZIP archive", "save the sheet as CSV, or unpack it")
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an Excel workbook or another Office file", SAVE_AS_CSV),
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", PASTE),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("a rich-text document", PASTE),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [0xFD, b'7', b'z', ..] => {
            ("a compressed file", UNPACK)
        }
        [0xFF, 0xD8, 0xFF, ..] => ("a JPEG picture", OUR_PNG),
        [b'G', b'I', b'F', b'8', ..] => ("a GIF picture", OUR_PNG),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            ("a NumPy array file", "write it with numpy.savetxt")
        }
        _ => return Ok(()),
    };
    Err(refusal(what, advice))
}

/// Refuses a map among other text, since its tile numbers would pass for cells.
pub(super) fn refuse_quoted_map(text: &str) -> Result<(), Error> {
    let marks = [
        ["\"tilelayer\"", "\"firstgid\""],
        ["<layer ", "firstgid="],
        ["\"intGridCsv\"", "\"__cWid\""],
    ];
    if marks.iter().any(|both| both.iter().all(|mark| text.contains(mark))) {
        Err(refusal("a Tiled or LDtk map with other text around it", "open the map's own file"))
    } else {
        Ok(())
    }
}

pub(super) fn unknown_binary() -> Error {
    refusal(
        "a binary file, or UTF-16 text with no byte order mark",
        "use JSON, CSV or plain text in UTF-8, a Tiled map or an exported PNG",
    )
}

/// Refuses markup without a table, since it is full of numbers that are not cells.
pub(super) fn refuse_markup(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let head =
        input.text()?.content.trim_start().chars().take(600).collect::<String>().to_lowercase();
    if !head.starts_with('<') {
        return Ok(None);
    }
    let is_page = head.contains("<html") || head.starts_with("<!doctype html");
    let is_xml = head.starts_with("<?xml");
    let (what, advice) = if head.contains("<svg") && !is_page {
        ("an SVG picture", OUR_PNG)
    } else if is_xml && head.contains("<template") || head.starts_with("<template") {
        return Err(tiled_file("object template"));
    } else if head.contains("<tileset") {
        return Err(tiled_file("tileset"));
    } else if super::text::has_html_table(&input.text()?.content) {
        return Ok(None);
    } else if is_page
        // Slides of earlier releases have no mark of their own.
        && (head.contains(SLIDES_MARK) || head.contains("scroll-snap-align"))
        && input.text()?.content.contains("<svg")
    {
        ("a page of slides", "open the dungeon that they were made from")
    } else if is_page || head.contains("<table") {
        ("a web page", PASTE)
    } else if is_xml {
        ("an XML file but not a Tiled map", PASTE)
    } else {
        return Ok(None);
    };
    Err(refusal(what, advice))
}

pub(super) fn tiled_file(kind: &str) -> Error {
    Error::content(format!(
        "this is a Tiled {kind}, not a map; open one of the .tmx or .tmj maps that go with it"
    ))
}
