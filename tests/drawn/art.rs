//! The pictures that kinds take from their tiles.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;

use crate::{Folder, TWO_KINDS};

/// A PNG whose red and green tell each pixel's place.
fn gradient(width: u32, height: u32) -> Vec<u8> {
    let pixels = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x as u8, y as u8, 7]));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
    bytes
}

/// The width, the height and the first pixel of the Goblin's picture.
fn goblin(folder: &Folder) -> Option<(u32, u32, [u8; 4])> {
    let picture = folder.read(TWO_KINDS).details.kinds.remove(0).picture?;
    let mut reader = png::Decoder::new(Cursor::new(picture.png())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    Some((frame.width, frame.height, *bytes.first_chunk().unwrap()))
}

#[test]
fn a_kind_has_its_part_of_the_sheet_without_the_transparent_colour() {
    let folder = Folder::new();
    assert_eq!(goblin(folder.put("art.png", gradient(150, 40))), Some((32, 32, [32, 0, 7, 255])));
    folder.edit(TWO_KINDS, "columns=", "margin='3' spacing='2' columns=");
    assert_eq!(goblin(&folder), Some((32, 32, [37, 3, 7, 255])));
    assert_eq!(goblin(folder.edit(TWO_KINDS, "<image", "<image trans='250307'")).unwrap().2[3], 0);
}

#[test]
fn an_image_of_a_collection_is_cropped_and_scaled_down_to_fit() {
    let folder = Folder::new();
    folder.put("big.png", gradient(768, 300));
    folder.edit(TWO_KINDS, "\"Goblin\">", "\"Goblin\"><image source='big.png'/>");
    assert_eq!(goblin(&folder), Some((256, 100, [1, 1, 7, 255])));
    folder.edit(TWO_KINDS, "\"Goblin\"", "\"Goblin\" x='5' y='6' width='7' height='8'");
    assert_eq!(goblin(&folder), Some((7, 8, [5, 6, 7, 255])));
}

#[test]
fn a_sheet_that_is_unusable_or_ours_gives_no_picture() {
    for sheet in [b"GIF89a".to_vec(), gradient(128, 32)[..90].to_vec(), gradient(40, 32)] {
        assert_eq!(goblin(Folder::new().put("art.png", sheet)), None);
    }
    assert_eq!(goblin(Folder::new().edit(TWO_KINDS, "art.png", "gone.png")), None);
    let (folder, ours) = (Folder::new(), "level.tmx.tiles-2.png");
    assert_eq!(goblin(folder.put(ours, gradient(128, 32)).edit(TWO_KINDS, "art.png", ours)), None);
}

#[test]
fn a_picture_that_the_map_stores_outranks_the_tile() {
    let picture = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(gradient(2, 2)));
    let stored =
        json!({"version": 3, "kinds": [{"name": "Goblin", "value": -3, "picture": picture}]});
    let dungeon = Folder::new().store(TWO_KINDS, "dungeonlab_extras", stored).read(TWO_KINDS);
    assert_eq!(dungeon.details.kinds[0].picture.as_ref().unwrap().png(), gradient(2, 2));
    assert!(dungeon.details.kinds[1].picture.is_some());
}

#[cfg(feature = "cli")]
#[test]
fn saving_stores_a_chosen_picture_and_none_that_a_tile_gives() {
    let folder = Folder::new();
    let mut dungeon = folder.read(TWO_KINDS);
    dungeon.details.kinds[1].name = "Pit".into();
    dungeon.details.kinds[2].picture = dungeonlab::Picture::new(gradient(2, 2)).ok();
    let mut json = Vec::new();
    dungeonlab::format::write_json(&dungeon, &mut json).unwrap();
    folder.put("new.json", json);
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    command
        .current_dir(folder.path(""))
        .args(["convert", "new.json", TWO_KINDS])
        .assert()
        .success();

    let map = std::fs::read_to_string(folder.path(TWO_KINDS)).unwrap();
    let is_stored = |kind: &dungeonlab::Kind| {
        map.contains(&BASE64_STANDARD.encode(kind.picture.as_ref().unwrap().png()))
    };
    let (goblin, potion) = (&dungeon.details.kinds[0], &dungeon.details.kinds[2]);
    assert_eq!((is_stored(goblin), is_stored(potion)), (false, true));
    assert_eq!(folder.read(TWO_KINDS).details.kinds[..3], dungeon.details.kinds);
}
