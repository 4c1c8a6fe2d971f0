//! Changing keys, and the file that holds them.

use std::fs;

use super::*;
use crate::storage::own::Stored;

const BRUSH: Command = Command::Tool(Tool::Brush);

fn bind(command: Command, key: &str) -> KeyChange {
    KeyChange::Bind(command, vec![key.parse().unwrap()])
}

impl Desk {
    fn keys(&self, command: Command) -> Vec<String> {
        self.workspace.keymap().keys(command).map(String::from).collect()
    }

    fn with_keys_file(bytes: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        fs::create_dir_all(desk.path("settings")).unwrap();
        fs::write(desk.path("settings/keys.json"), bytes).unwrap();
        desk.restarted()
    }

    fn stored_keys(&self) -> serde_json::Value {
        self.text("settings/keys.json").parse().unwrap()
    }
}

#[test]
fn every_released_id_still_names_one_command_and_every_command_is_listed() {
    let mut ids: Vec<_> = Command::all().map(Command::id).collect();
    ids.sort();
    let listed: Vec<_> = include_str!("../../../tests/fixtures/command-ids.txt").lines().collect();
    assert_eq!(ids, listed);
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn every_default_key_is_in_force() {
    let keymap = Keymap::default();
    for command in Command::all() {
        assert!(keymap.keys(command).map(String::from).eq(command.declared_keys().iter().copied()));
    }
}

#[test]
fn the_first_keys_format_opens_whole() {
    let stored = include_str!("../../../tests/fixtures/v3/keys.json");
    let keymap = Keymap::read(stored.as_bytes()).unwrap();
    assert_eq!(serde_json::json!(keymap), stored.parse::<serde_json::Value>().unwrap());
}

#[test]
fn a_key_is_taken_only_from_commands_of_the_same_mode_and_only_changes_are_stored() {
    let mut desk = Desk::new();
    desk.act(bind(Command::Hint, "B")).act(bind(Command::ToggleWall, "B"));
    let mut desk = desk.restarted();
    assert_eq!(
        [Command::Hint, Command::ToggleWall, BRUSH].map(|it| desk.keys(it).concat()),
        ["B", "B", ""]
    );
    assert_eq!(
        desk.stored_keys(),
        serde_json::json!({"hint": ["B"], "toggle-wall": ["B"], "tool-brush": []})
    );

    desk.act(KeyChange::Bind(BRUSH, BRUSH.default_keys()));
    assert_eq!(desk.stored_keys(), serde_json::json!({"hint": ["B"], "toggle-wall": []}));
    assert_eq!(desk.act(KeyChange::ResetAll).stored_keys(), serde_json::json!({}));
}

#[test]
fn two_windows_keep_each_others_keys() {
    let mut first = Desk::new();
    Desk::in_folder(first.folder.clone()).act(bind(Command::Crop, "K"));
    first.act(bind(Command::ToggleWall, "J")).act(Action::WindowFocused);
    assert_eq!([first.keys(Command::Crop), first.keys(Command::ToggleWall)], [["K"], ["J"]]);
}

#[test]
fn a_file_as_people_type_it_is_read_and_its_keys_beat_the_defaults() {
    let text = "\u{feff}{\r\n\"toggle-wall\": [\"b\", \"shift + cmd + f7\", \"Ctrl++\"]}";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf_16] {
        let desk = Desk::with_keys_file(bytes);
        assert_eq!(desk.keys(Command::ToggleWall), ["B", "Ctrl+Shift+F7", "Ctrl+Plus"]);
        assert!(desk.keys(BRUSH).is_empty() && desk.keys(Command::ZoomIn) == ["Ctrl+="]);
    }
}

#[test]
fn a_damaged_file_is_named_with_its_place_once_and_is_not_lost() {
    for (damage, cause) in [
        (r#""undo": ["U"],}"#, "line 2 column 15"),
        (r#""udno": ["U"]}"#, "“udno” names no command at line 2"),
        (r#""undo": ["Ctrl+Oops"]}"#, "“Ctrl+Oops” names no key at line 2"),
        (r#""undo": ["Hyper+U"]}"#, "“Hyper” is not Ctrl, Shift or Alt at line 2"),
        (r#""undo": "U"}"#, "expected a sequence at line 2"),
        (r#""undo": ["5"]}"#, "“undo” can't have 5, which starts a number"),
    ] {
        let text = format!("{{\"toggle-wall\": [\"K\"],\n{damage}");
        let mut desk = Desk::with_keys_file(&text);
        let message = desk.asked("Can't read your keys");
        assert!(message.contains("keys.json") && message.contains(cause), "{message}");
        assert_eq!(desk.keys(Command::ToggleWall), ["X"]);
        assert!(desk.act(DialogAction::Dismiss).act(Action::WindowFocused).dialog().is_none());
        assert_eq!(desk.act(bind(Command::Crop, "J")).text("settings/keys.json.damaged"), text);
    }
}
