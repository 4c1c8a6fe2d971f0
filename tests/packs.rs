//! Packs and kinds, through the library's public interface.

use dungeonlab::format::{self, Origin};

const PACK: &str = include_str!("fixtures/v2/pack.json");

#[test]
fn the_first_pack_format_opens_whole() {
    let (pack, mut written) = (format::read_pack(PACK.as_bytes()).unwrap(), Vec::new());
    assert_eq!((pack.levels.len(), &*pack.details.kinds[0].icon), (2, "goblin"));
    format::write_pack(&pack, &mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), PACK);
}

#[test]
fn the_older_readers_give_each_level_but_never_as_a_file_to_write_over() {
    let (readings, pack) =
        (format::read(PACK.as_bytes()).unwrap(), format::read_pack(PACK.as_bytes()).unwrap());
    let found: Vec<_> = readings.into_iter().map(|it| (Some(it.dungeon), it.origin)).collect();
    assert_eq!(found, [0, 1].map(|index| (pack.level(index), Origin::Imported)));
}

#[test]
fn a_version_1_file_keeps_its_own_kinds_and_levels_of_any_shape() {
    let twice = r#"[{"name": "a", "value": 1}, {"name": "b", "value": 1}]"#;
    for own in ["[]", "7", r#"["orc"]"#, r#"{"orc": -3}"#, r#"[{"dungeon": [[1]]}]"#, twice] {
        let json =
            format!(r#"{{"version": 1, "kinds": {own}, "levels": {own}, "dungeon": [[5]]}}"#);
        let (dungeon, mut written) =
            (format::read(json.as_bytes()).unwrap().remove(0).dungeon, Vec::new());
        format::write_json(&dungeon, &mut written).unwrap();
        let expected = format!("\"kinds\": {own},\n  \"levels\": {own},");
        assert!(String::from_utf8(written).unwrap().contains(&expected), "{own}");
    }
}

#[test]
fn a_pack_keeps_its_own_kinds_of_another_shape() {
    for own in ["7", r#"["orc"]"#, r#"{"orc": -3}"#, r#"[{"name": "orc", "value": "high"}]"#] {
        let json = format!(r#"{{"version": 2, "kinds": {own}, "levels": [{{"dungeon": [[5]]}}]}}"#);
        let mut written = Vec::new();
        format::write_pack(&format::read_pack(json.as_bytes()).unwrap(), &mut written).unwrap();
        assert!(String::from_utf8(written).unwrap().contains(&format!("\"kinds\": {own},")));
    }
}

#[test]
fn a_damaged_pack_is_refused_with_the_level_and_the_place() {
    let many = format!(r#""levels": [{}"#, r#"{"dungeon": [[0]]},"#.repeat(999));
    for (good, bad, cause) in [
        ("[-5, null, 1]", "[-5, 1]", "level 1, “The Gate”: in \"dungeon\""),
        ("[-4, 0]", "[-4, 0.5]", "cell (1, 1), 0.5"),
        ("[-4, 0]", "[-4 0]", "level 2: line 27"),
        ("\"start_hp\": 9", "\"start_hp\": 0", "level 1, “The Gate”: \"start_hp\""),
        ("\"value\": 3", "\"value\": -3", "kind 2: the value -3 already has a kind"),
        ("\"levels\": [", &many, "limit of 1,000 levels"),
        ("\"levels\"", "\"maps\"", "needs a list of \"levels\""),
    ] {
        let error = format::read_pack(PACK.replace(good, bad).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
