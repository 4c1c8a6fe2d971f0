//! Format version 3 and the kinds that cells hold, through the library's public interface.

use dungeonlab::{Cell, Details, Dungeon, Grid, Hp, Kind, Pack, Pos, format};

const PACK: &str = include_str!("fixtures/v3/pack.json");
const KINDS: &str =
    r#""kinds": [{"name": "Goblin", "value": -3}, {"name": "Spikes", "value": -3}]"#;

fn read(json: &str) -> Result<Dungeon, String> {
    format::read(json.as_bytes()).map(|mut all| all.remove(0).dungeon).map_err(|it| it.to_string())
}

fn written(dungeon: &Dungeon) -> String {
    let mut bytes = Vec::new();
    format::write_json(dungeon, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn first_row(dungeon: &Dungeon) -> Vec<&str> {
    let name = |column| dungeon.kind_at(Pos::new(0, column)).map_or("", |kind| &kind.name);
    (0..dungeon.grid.size().columns()).map(name).collect()
}

#[test]
fn the_third_format_opens_whole() {
    let (pack, mut bytes) = (format::read_pack(PACK.as_bytes()).unwrap(), Vec::new());
    let [gate, well] = [0, 1].map(|index| pack.level(index).unwrap());
    assert_eq!(first_row(&gate), ["", "Spikes", "Goblin"]);
    assert!(gate.details.kinds[1].picture.as_ref().unwrap().png().starts_with(b"\x89PNG"));
    assert_eq!([&gate, &well].map(|it| it.details.max_hp.map(Hp::get)), [Some(20), Some(6)]);
    format::write_pack(&pack, &mut bytes).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), PACK);
    assert_eq!(read(&written(&gate)).unwrap(), gate);
}

#[test]
fn a_comment_or_a_fence_around_the_file_changes_nothing() {
    for text in [format!("// Teeth\n{PACK}"), format!("Try this:\n```json\n{PACK}```\n")] {
        assert_eq!(
            format::read_pack(text.as_bytes()).unwrap(),
            format::read_pack(PACK.as_bytes()).unwrap()
        );
    }
}

#[test]
fn a_script_can_change_the_values_alone() {
    let names = r#"[["Spikes", "Spikes", "Troll", "Goblin"], ["Spikes"]]"#;
    let json = format!(
        r#"{{"version": 3, {KINDS}, "cell_kinds": {names}, "dungeon": [[-3, 4, -3, -3, -3]]}}"#
    );
    assert_eq!(first_row(&read(&json).unwrap()), ["Spikes", "", "Goblin", "Goblin", "Goblin"]);
}

#[test]
fn a_grid_is_still_its_values() {
    let mut dungeon = read(&format!(r#"{{"version": 3, {KINDS}, "dungeon": [[0, 0]]}}"#)).unwrap();
    assert!(dungeon.set_kind_at(Pos::START, "Spikes") && !dungeon.set_kind_at(Pos::START, "Troll"));
    assert_eq!(dungeon.grid, Grid::from_values([[-3, 0]]).unwrap());
    assert_eq!(first_row(&dungeon), ["Spikes", ""]);
    for value in [5, -3] {
        dungeon.grid.set(Pos::START, Cell::new(value).unwrap());
    }
    assert_eq!(first_row(&dungeon), ["Goblin", ""]);
}

#[test]
fn of_two_levels_that_name_one_value_the_first_stands_unless_cells_tell_them_apart() {
    let level = |name: &str| {
        let mut dungeon = Dungeon::from(Grid::from_values([[-3]]).unwrap());
        dungeon.details.kinds.push(Kind::new(name, Cell::new(-3).unwrap()));
        dungeon
    };
    let gate = format::read_pack(PACK.as_bytes()).unwrap().level(0).unwrap();
    let pack = Pack::new(Details::default(), vec![level("Bat"), level("Rat"), gate]).unwrap();
    assert_eq!(first_row(&pack.level(1).unwrap()), ["Bat"]);
    assert_eq!(first_row(&pack.level(2).unwrap()), ["", "Spikes", "Goblin"]);
}

#[test]
fn in_an_older_version_the_new_keys_are_the_users_own() {
    let kinds =
        r#"[{"name": "Bat", "value": -2, "picture": "bat.gif"}, {"name": "Bat", "value": -1}]"#;
    let json =
        format!(r#"{{"max_hp": "x", "cell_kinds": 7, "kinds": {kinds}, "dungeon": [[-2]]}}"#);
    let mut dungeon = read(&json).unwrap();
    let has_all = |text: String, parts: [&str; 4]| parts.iter().all(|part| text.contains(part));
    let kept = [r#""version": 1"#, r#""max_hp": "x""#, r#""cell_kinds": 7"#, r#""picture": "bat"#];
    assert!(has_all(written(&dungeon), kept));
    dungeon.details.kinds.push(Kind::new("Rat", Cell::new(-2).unwrap()));
    let moved =
        [r#""version": 3"#, r#""max_hp_": "x""#, r#""cell_kinds_": 7"#, r#""picture_": "b"#];
    assert!(has_all(written(&dungeon), moved));
    assert_eq!(read(&written(&dungeon)).unwrap().details.kinds.len(), 3);
}

#[test]
fn a_pack_with_a_key_of_its_own_called_dungeon_is_still_a_pack_in_the_third_version() {
    let json = br#"{"version": 2, "dungeon": "mine", "locked": 1, "levels": [{"dungeon": [[1]]}]}"#;
    let (mut pack, mut bytes) = (format::read_pack(json).unwrap(), Vec::new());
    pack.details.max_hp = Some(Hp::MIN);
    format::write_pack(&pack, &mut bytes).unwrap();
    assert_eq!(format::read_pack(&bytes).unwrap().levels, pack.levels);
    assert!(String::from_utf8(bytes).unwrap().contains("\"dungeon_\": \"mine\",\n  \"locked\": 1"));
}

#[test]
fn a_bad_value_of_a_new_key_is_refused_with_its_place() {
    let kind = |picture: &str| {
        format!(r#""kinds": [{{"name": "Bat", "value": 1, "picture": "{picture}"}}]"#)
    };
    for (keys, message) in [
        (kind("bat.png"), "kind 1, “Bat”: a picture has to be “data:image/png;base64,”"),
        (kind("data:image/png;base64,R0lGODlh"), "kind 1, “Bat”: a kind's picture has to be a PNG"),
        (KINDS.replace("Spikes", "Goblin"), "kind 2: there is already a Goblin of -3"),
        (r#""cell_kinds": [[null, 3]]"#.into(), "\"cell_kinds\" has 3 at (0, 1)"),
        (r#""cell_kinds": ["Bat"]"#.into(), "\"cell_kinds\" has \"Bat\" in place of a list"),
        (r#""max_hp": 0"#.into(), "\"max_hp\" is 0, but must be a whole number from 1"),
        (r#""intent": {"route": "RX", "hp": 1}"#.into(), "\"intent\": \"route\" has “X”"),
        (r#""intent": {"route": "R"}"#.into(), "\"intent\": the key \"hp\" is missing"),
        (r#""locked": [[0, -1]]"#.into(), "\"locked\": it has [0, -1]"),
        (KINDS.replace("-3}]", "null}]"), "kind 2: it must be an object with a \"name\" and a"),
        (r#""max_hp": 2.5"#.into(), "\"max_hp\" is 2.5"),
    ] {
        let error = read(&format!(r#"{{"version": 3, {keys}, "dungeon": [[1, 1]]}}"#)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    let in_level = read(&PACK.replace(r#""max_hp": 6"#, r#""max_hp": -6"#)).unwrap_err();
    assert!(in_level.starts_with("level 2, “The Well”: \"max_hp\" is -6"), "{in_level}");
}
