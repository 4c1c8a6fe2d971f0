//! Writing with one row or one key a line, so that a small edit is a small diff.

use std::io::{self, Write};

use super::{DUNGEON_VERSION, FORMAT, PACK_VERSION};
use crate::dungeon::{Contents, Details, Dungeon, Kind, Pack};
use crate::format::snippet::{self, Syntax};
use crate::progress::Progress;

const JSON_FILE: Syntax<'_> = Syntax::new(["[\n", ",\n", "\n  ]"], ["    [", ", ", "]"], "null");
const JSON_LEVEL: Syntax<'_> =
    Syntax::new(["[\n", ",\n", "\n      ]"], ["        [", ", ", "]"], "null");

/// Keys, each with its value as JSON text.
type Entries = Vec<(String, String)>;

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// An unknown key whose name is needed for something else is kept under a longer one.
fn with_unknown(mut entries: Entries, unknown: &[(String, String)], reserved: &[&str]) -> Entries {
    let known = entries.len();
    for (key, value) in unknown {
        let mut name = key.clone();
        while reserved.contains(&&*name)
            || entries[..known].iter().any(|(taken, _)| *taken == name)
            || name != *key && unknown.iter().any(|(taken, _)| *taken == name)
        {
            name.push('_');
        }
        entries.push((name, value.clone()));
    }
    entries
}

fn kind(kind: &Kind) -> String {
    let mut entries =
        vec![("name".into(), quoted(&kind.name)), ("value".into(), kind.cell.to_string())];
    entries.extend((!kind.icon.is_empty()).then(|| ("icon".into(), quoted(&kind.icon))));
    let entries = with_unknown(entries, &kind.unknown, &[]);
    let entries: Vec<_> =
        entries.iter().map(|(key, value)| format!("{}: {value}", quoted(key))).collect();
    format!("    {{{}}}", entries.join(", "))
}

/// All but the empty and the default.
fn entries(details: &Details, kinds: &[Kind], reserved: &[&str]) -> Entries {
    let Details { title, author, notes, puzzle, start_hp, unknown, .. } = details;
    let text = |text: &String| (!text.is_empty()).then(|| quoted(text));
    let kinds: Vec<_> = kinds.iter().map(kind).collect();
    let known = [
        ("title", text(title)),
        ("author", text(author)),
        ("notes", text(notes)),
        ("puzzle", puzzle.then(|| "true".into())),
        ("start_hp", start_hp.map(|hp| hp.to_string())),
        ("kinds", (!kinds.is_empty()).then(|| format!("[\n{}\n  ]", kinds.join(",\n")))),
    ];
    let known = known.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
    with_unknown(known.collect(), unknown, reserved)
}

fn write_entries(entries: &Entries, indent: &str, out: &mut dyn Write) -> io::Result<()> {
    entries.iter().try_for_each(|(key, value)| writeln!(out, "{indent}{}: {value},", quoted(key)))
}

fn write_head(
    version: i64,
    details: &Details,
    reserved: &[&str],
    out: &mut dyn Write,
) -> io::Result<()> {
    if !super::kinds::are_valid(&details.kinds) {
        let cause = "a file has up to 1,000 kinds, each for a value of its own that isn't a wall";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    writeln!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {version},")?;
    let reserved = [&["format", "version"], reserved].concat();
    write_entries(&entries(details, &details.kinds, &reserved), "  ", out)
}

pub(crate) fn write(
    contents: &Contents,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    match contents {
        Contents::Dungeon(dungeon) => write_dungeon(dungeon, out, progress),
        Contents::Pack(pack) => write_pack(pack, out, progress),
    }
}

pub(crate) fn write_dungeon(
    dungeon: &Dungeon,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    write_head(DUNGEON_VERSION, &dungeon.details, &["dungeon"], out)?;
    write!(out, "  \"dungeon\": ")?;
    JSON_FILE.write(snippet::values(&dungeon.grid), out, progress)?;
    writeln!(out, "\n}}")
}

pub(crate) fn write_pack(pack: &Pack, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    Pack::check(pack.levels.iter().map(|level| level.grid.size()))
        .map_err(|cause| io::Error::new(io::ErrorKind::InvalidInput, cause))?;
    write_head(PACK_VERSION, &pack.details, &["levels"], out)?;
    write!(out, "  \"levels\": [")?;
    for (index, level) in pack.levels.iter().enumerate() {
        writeln!(out, "{}\n    {{", if index == 0 { "" } else { "," })?;
        write_entries(&entries(&level.details, &[], &["dungeon"]), "      ", out)?;
        write!(out, "      \"dungeon\": ")?;
        JSON_LEVEL.write(snippet::values(&level.grid), out, progress)?;
        write!(out, "\n    }}")?;
    }
    writeln!(out, "\n  ]\n}}")
}

/// As an object, for a format that has no other place for them.
pub(crate) fn details_text(details: &Details) -> String {
    let entries = entries(details, &details.kinds, &["format", "version", "dungeon"]);
    let entries: Vec<_> =
        entries.iter().map(|(key, value)| format!("{}: {value}", quoted(key))).collect();
    format!("{{{}}}", entries.join(", "))
}
