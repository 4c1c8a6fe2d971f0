use proptest::prelude::*;

use super::*;
use crate::dungeon::Hp;
use crate::dungeon::{Cell, Details, Dungeon, Grid, Size};
use crate::format::snippet::Language;
use crate::format::{read, read_file};
use crate::render::Palette;
use crate::testing::*;

fn exported(dungeon: &Dungeon, format: Format) -> (Vec<u8>, Vec<Dungeon>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a & b");
    Export::new(dungeon.clone().into(), format)
        .write(&path, &FileWriter::new(None), &Progress::default())
        .unwrap();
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
            ..Details::default()
        },
    )
}

#[test]
fn a_title_stays_text_in_a_picture() {
    let details = Details { title: "</text><script>\u{1b}".into(), ..Details::default() };
    let svg =
        String::from_utf8(exported(&Dungeon::new(grid("[[1]]"), details), Format::Svg).0).unwrap();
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

#[test]
fn a_page_holds_any_text_and_refuses_a_level_too_large_to_play() {
    let details = Details { title: r"</script><!-- \u003C \<".into(), ..Details::default() };
    let dungeon = Dungeon::new(grid("[[1]]"), details);
    let (page, back) = exported(&dungeon, Format::Html);
    assert!(page.len() < 150_000);
    assert_eq!(back, [dungeon]);

    let folder = tempfile::tempdir().unwrap();
    let export = Export::new(Grid::filled(Size::clamped(2, 501), Cell::ZERO).into(), Format::Html);
    let refusal =
        export.write(&folder.path().join("a.html"), &FileWriter::new(None), &Progress::default());
    assert!(refusal.unwrap_err().to_string().contains("level 1 is 2 × 501"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn files_come_back_whole(cells in grids(4, 4), details in details()) {
        let dungeon = Dungeon::new(cells, details);
        for format in [Format::Json, Format::Tmj, Format::Tmx, Format::Png, Format::Html] {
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
            Language::ALL.map(|language| language.dungeon(&cells, &Progress::default()).unwrap()).into_iter().chain(tables)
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
