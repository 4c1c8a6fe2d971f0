//! One HTML file that plays a dungeon or a pack, put together from `assets/page/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::dungeon::{Contents, Size};
use crate::format::page::write_data;
use crate::format::xml::xml_text;
use crate::playtest::Course;
use crate::progress::Progress;
use crate::render::art::{ICONS, KNIGHT, PRINCESS};
use crate::render::{Palette, css};

const LONGEST_SIDE: usize = 500;
const BODY: &str = include_str!("../../assets/page/page.html");
const STYLE: &str = include_str!("../../assets/page/page.css");
/// The page's scripts. Each comes after those that it imports, since they are joined into one.
const MODULES: [&str; 12] = [
    include_str!("../../assets/page/rules.js"),
    include_str!("../../assets/page/dom.js"),
    include_str!("../../assets/page/progress.js"),
    include_str!("../../assets/page/kinds.js"),
    include_str!("../../assets/page/pack.js"),
    include_str!("../../assets/page/game.js"),
    include_str!("../../assets/page/board.js"),
    include_str!("../../assets/page/panel.js"),
    include_str!("../../assets/page/list.js"),
    include_str!("../../assets/page/results.js"),
    include_str!("../../assets/page/taps.js"),
    include_str!("../../assets/page/page.js"),
];

/// Why these levels can't be played in a page.
pub fn too_large_for_page(sizes: impl IntoIterator<Item = Size>) -> Option<String> {
    let (number, size) =
        (1..).zip(sizes).find(|(_, size)| size.rows().max(size.columns()) > LONGEST_SIDE)?;
    Some(format!(
        "level {number} is {size}, and a page plays at most {LONGEST_SIDE} × {LONGEST_SIDE}"
    ))
}

/// Writes the page. Its players' progress is stored under a hash of `name`, which is the file's,
/// and of the JSON. So two copies keep theirs apart, and a change to the rules starts afresh.
pub(super) fn write(
    contents: &Contents,
    name: &str,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    if let Some(refusal) =
        too_large_for_page(contents.levels().iter().map(|level| level.grid.size()))
    {
        return Err(io::Error::other(refusal));
    }
    let mut data = Vec::new();
    let mut id = DefaultHasher::new();
    write_data(contents, &mut data, progress)?;
    (name, &data).hash(&mut id);
    let title = Some(contents.details().title.trim()).filter(|title| !title.is_empty());
    let title = xml_text(title.unwrap_or("A Dungeon Lab puzzle"));
    let id = id.finish();
    let light = colors(&Palette::LIGHT);
    let dark = colors(&Palette::DARK);
    write!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{light}\n@media (prefers-color-scheme: dark) {{ {dark} }}\n\
         {STYLE}</style>\n</head>\n<body data-id=\"{id:016x}\">\n{BODY}\
         <svg class=\"spoken\" aria-hidden=\"true\">\n"
    )?;
    for figure in [&KNIGHT, &PRINCESS].into_iter().chain(&ICONS) {
        writeln!(
            out,
            r#"<symbol id="art-{}" viewBox="0 0 100 100">{}</symbol>"#,
            figure.name,
            figure.svg()
        )?;
    }
    writeln!(out, "</svg>")?;
    out.write_all(&data)?;
    let identities = identities(contents);
    writeln!(out, r#"<script type="application/json" id="identities">{identities}</script>"#)?;
    writeln!(out, "<script type=\"module\">")?;
    for line in
        MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "))
    {
        writeln!(out, "{line}")?;
    }
    writeln!(out, "</script>\n</body>\n</html>")
}

/// What each level is called in the results, or null if it can't be won.
fn identities(contents: &Contents) -> Value {
    let identity = |course: Course| {
        course.start().map(|start| json!({ "id": course.id(start), "start_hp": start.get() }))
    };
    contents.dungeons().map(|level| identity(Course::of(&level))).collect()
}

/// A line of a page, without the id that depends on the file's name.
pub(super) fn without_id(line: &str) -> &str {
    const START: &str = "<body data-id=\"";
    let id = line.strip_prefix(START).and_then(|rest| rest.strip_suffix("\">"));
    if id.is_some_and(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())) { START } else { line }
}

fn colors(palette: &Palette) -> String {
    let named = [
        ("background", palette.background),
        ("text", palette.text),
        ("faint", palette.faint_text),
        ("floor", palette.floor),
        ("void", palette.void),
        ("wall", palette.wall),
        ("mortar", palette.mortar),
        ("route", palette.route),
        ("warning", palette.warning),
        ("frame", palette.frame),
        ("damage", palette.damage),
        ("healing", palette.healing),
    ];
    format!(
        ":root {{ {}}}",
        named.map(|(name, color)| format!("--{name}: {}; ", css(color))).concat()
    )
}
