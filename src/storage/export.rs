//! Writing a dungeon to a file in any format. The window and the command line both come here.

use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::write_atomically;
use crate::dungeon::{Dungeon, Hp};
use crate::format::tiled::write::MapWriter;
use crate::format::{json, png, snippet};
use crate::progress::Progress;
use crate::render::{
    Layer, Palette, Picture, PlainLayer, RequiredLayer, Scale, SurvivalLayer, ValuesLayer, View,
    rasterise,
};
use crate::solver::{Survival, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    Tmj,
    Tmx,
    Svg,
    Png,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Json, Self::Csv, Self::Tmj, Self::Tmx, Self::Svg, Self::Png];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Tmj => "tmj",
            Self::Tmx => "tmx",
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "Dungeon (JSON)",
            Self::Csv => "Spreadsheet (CSV)",
            Self::Tmj => "Tiled Map (TMJ)",
            Self::Tmx => "Tiled Map (TMX)",
            Self::Svg => "Picture (SVG)",
            Self::Png => "Picture (PNG)",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub view: View,
    pub scale: Scale,
    pub shows_route: bool,
    /// For the Survival view. Without it, the minimum.
    pub hp: Option<Hp>,
}

impl Look {
    /// A puzzle's picture gives nothing away.
    pub fn usual_for(dungeon: &Dungeon) -> Self {
        let is_puzzle = dungeon.details.puzzle;
        let view = if is_puzzle { View::Values } else { View::Required };
        Self { view, scale: Scale::Linear, shows_route: !is_puzzle, hp: None }
    }
}

pub fn export(
    dungeon: &Dungeon,
    path: &Path,
    format: Format,
    look: Look,
    progress: &Progress,
) -> io::Result<()> {
    let tiles = format!("{}.tiles.png", path.file_name().unwrap_or_default().to_string_lossy());
    let map_with_tiles = |out: &mut dyn Write| {
        let map = MapWriter::new(dungeon, &tiles);
        if format == Format::Tmj {
            map.write_tmj(out, progress)
        } else {
            map.write_tmx(out, progress)
        }?;
        write_atomically(&path.with_file_name(&tiles), |out| {
            png::write(&map.sheet.image()?, None, out, progress)
        })
    };
    write_atomically(path, |out| match format {
        Format::Json => json::write(dungeon, out, progress),
        Format::Csv => snippet::CSV.write(snippet::values(&dungeon.grid), out, progress),
        Format::Tmj | Format::Tmx => map_with_tiles(out),
        Format::Svg => out.write_all(svg(dungeon, look)?.as_bytes()),
        Format::Png => png::write(&rasterise(&svg(dungeon, look)?)?, Some(dungeon), out, progress),
    })
}

fn svg(Dungeon { grid, details }: &Dungeon, look: Look) -> io::Result<String> {
    let (table, palette) = (Table::new(grid), &Palette::DARK);
    let minimum = table.min_hp();
    let mut subtitle = match (details.puzzle, minimum) {
        (true, _) => format!(
            "Reach the princess with {} HP",
            details.start_hp.or(minimum).unwrap_or(Hp::MIN)
        ),
        (false, Some(hp)) => format!("Minimum starting HP: {hp}"),
        (false, None) => "No route".into(),
    };
    let survival;
    let layer: &dyn Layer = match look.view {
        View::Required => &RequiredLayer::new(grid, &table, palette, look.scale),
        View::Values => &ValuesLayer::new(grid, palette, look.scale),
        View::None => &PlainLayer { grid, palette },
        View::Survival => {
            let hp = look.hp.or(minimum).unwrap_or(Hp::MIN);
            subtitle = format!("Starting with {hp} HP");
            survival = Survival::new(grid, &table, hp);
            &SurvivalLayer { grid, survival: &survival, palette }
        }
    };
    let route = table.route().filter(|_| look.shows_route);
    Picture { layer, route: route.as_ref(), palette, title: &details.title, subtitle: &subtitle }
        .svg(|image| {
            let mut bytes = Vec::new();
            png::write(image, None, &mut bytes, &Progress::default())?;
            Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
        })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dungeon::{Cell, Details, Grid, Size};
    use crate::format::snippet::Language;
    use crate::format::{read, read_file};
    use crate::testing::*;

    fn exported(dungeon: &Dungeon, format: Format) -> (Vec<u8>, Vec<Dungeon>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a & b");
        export(dungeon, &path, format, Look::usual_for(dungeon), &Progress::default()).unwrap();
        let back = read_file(&path).into_iter().flatten().map(|reading| reading.dungeon).collect();
        (std::fs::read(path).unwrap(), back)
    }

    fn details() -> impl Strategy<Value = Details> {
        let text = || "[a-c<>&\"'\\\\ \n\t#/\\[\\]0-9é]{0,12}";
        (text(), text(), text(), any::<bool>(), prop::option::of(1..=i64::from(i32::MAX))).prop_map(
            |(title, author, notes, puzzle, hp)| Details {
                title,
                author,
                notes,
                puzzle,
                start_hp: hp.map(Hp::clamped),
                unknown: Vec::new(),
            },
        )
    }

    #[test]
    fn a_title_stays_text_in_a_picture() {
        let details = Details { title: "</text><script>\u{1b}".into(), ..Details::default() };
        let svg = String::from_utf8(exported(&Dungeon::new(grid("[[1]]"), details), Format::Svg).0)
            .unwrap();
        assert!(svg.contains("&#60;/text&#62;&#60;script&#62;") && !svg.contains('\u{1b}'));
    }

    #[test]
    fn a_puzzle_picture_shows_no_required_hp_and_no_route() {
        let mut dungeon = Dungeon::from(grid("[[-100, -20], [-50, -3]]"));
        let route = format!(
            "stroke=\"#{}\" stroke-width=\"4",
            Palette::DARK.route.map(|part| format!("{part:02x}")).concat()
        );
        let shows = |dungeon: &Dungeon| {
            let svg = String::from_utf8(exported(dungeon, Format::Svg).0).unwrap();
            [">24<", &route, ">−20<"].map(|part| svg.contains(part))
        };
        assert_eq!(shows(&dungeon), [true, true, true]);
        dungeon.details.puzzle = true;
        assert_eq!(shows(&dungeon), [false, false, true]);
    }

    #[test]
    fn a_picture_of_the_widest_dungeon_is_scaled_down() {
        let dungeon = Dungeon::from(Grid::filled(Size::clamped(2, 8192), Cell::clamped(-1)));
        let (bytes, back) = exported(&dungeon, Format::Png);
        assert!(u32::from_be_bytes(bytes[16..20].try_into().unwrap()) <= 4096);
        assert_eq!(back, [dungeon]);
    }

    proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn files_come_back_whole(cells in grids(4, 4), details in details()) {
            let dungeon = Dungeon::new(cells, details);
            for format in [Format::Json, Format::Tmj, Format::Tmx, Format::Png] {
                prop_assert_eq!(
                    exported(&dungeon, format).1,
                    std::slice::from_ref(&dungeon),
                    "{:?}",
                    format
                );
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn text_comes_back_as_the_same_cells(cells in grids(4, 4)) {
            let tables =
                [snippet::CSV, snippet::TSV].map(|syntax| syntax.text(snippet::values(&cells)));
            for text in
                Language::ALL.map(|language| language.dungeon(&cells)).into_iter().chain(tables)
            {
                let back = read(text.as_bytes()).map(|readings| {
                    readings.into_iter().map(|reading| reading.dungeon.grid).collect()
                });
                prop_assert_eq!(
                    back.map_err(|error| error.to_string()),
                    Ok(vec![cells.clone()]),
                    "{}",
                    text
                );
            }
        }
    }
}
