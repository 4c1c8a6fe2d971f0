//! Kinds and their pictures, in exported pictures and pages.

use std::fs;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;

use crate::{folder_with, run_in};

const MAGENTA: [u8; 3] = [255, 0, 255];

/// Two kinds of one value, of which the second has a picture of 2 × 1 pixels, and a kind of 0.
fn dungeon() -> String {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data([MAGENTA, [0; 3]].as_flattened()).unwrap();
    let picture = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
    let kinds = json!([
        {"name": "Goblin", "value": -3, "icon": "goblin"},
        {"name": "Spikes", "value": -3, "icon": "spikes", "picture": picture},
        {"name": "Coin", "value": 0, "icon": "coin"},
    ]);
    let cell_kinds = json!([["Spikes", null, "Spikes"]]);
    let cells = json!([[-3, -3, -3], [null, null, 1]]);
    json!({"version": 3, "max_hp": 20, "kinds": kinds, "cell_kinds": cell_kinds, "dungeon": cells})
        .to_string()
}

#[test]
fn an_svg_holds_a_picture_once_and_each_cell_shows_its_own_kind() {
    let folder = folder_with(&[]);
    run_in(&folder, "convert - a.svg", &dungeon());
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    // The one group is the Goblin's icon, so the walls have no Coin.
    assert_eq!(["<image", "<use", "<g "].map(|tag| svg.matches(tag).count()), [1, 2, 1]);
}

#[test]
fn a_png_draws_each_pixel_of_pixel_art_as_a_sharp_square() {
    let folder = folder_with(&[]);
    run_in(&folder, "convert - a.png", &dungeon());
    let file = Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    let magenta = bytes.chunks(samples).filter(|pixel| pixel[..3] == MAGENTA).count();
    assert_eq!(magenta, 2 * 16 * 16);
}

#[test]
fn a_png_and_a_page_open_again_whole() {
    let folder = folder_with(&[("a.json", &dungeon())]);
    let run = |arguments: &str| run_in(&folder, arguments, "").out;
    let original = run("convert a.json -");
    assert!(original.contains("cell_kinds"));
    for name in ["b.png", "b.html"] {
        run(&format!("convert a.json {name}"));
        assert_eq!(run(&format!("convert {name} -")), original, "{name}");
    }
}

#[test]
fn a_page_keeps_the_progress_key_that_an_earlier_release_gave_it() {
    let stored = include_str!("../fixtures/v2/pack.html");
    let folder = folder_with(&[]);
    run_in(&folder, "convert - pack.html", stored);
    let page = fs::read_to_string(folder.path().join("pack.html")).unwrap();
    let [new, old] =
        [&page, stored].map(|page| page.lines().find(|line| line.contains("data-id")).unwrap());
    assert_eq!(new, old);
}
