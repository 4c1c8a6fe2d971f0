//! In a Tiled map a cell is its tile, through moves, new values, undo and changes on disk.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::dungeon::{Axis, Cell, Kind, Turn};
use crate::testing::names;

const FLOORS: &str = include_str!("../../../tests/cases/drawn/floors.tmx");
const LAYERS: &str = include_str!("../../../tests/cases/drawn/floors-in-layers.tmx");
const EXTERNAL: &str = include_str!("../../../tests/cases/drawn/external-tileset.tmx");
const ART: &str = include_str!("../../../tests/cases/drawn/art.tsx");
const PLAIN: &str = include_str!("../../../tests/cases/maps/no-hp-at-all.tmx");

const FLIP: Command = Command::Flip(Axis::Columns);
const NUDGE: LevelAction = LevelAction::Arrow(Motion::By([0, 1]), ArrowMoves::SelectedCells);

impl Desk {
    /// With `text` open as `m.tmx`, in which tiles without an `hp` are decoration.
    fn with_map(text: &str) -> Self {
        let mut desk = Self::new();
        std::fs::write(desk.path("art.tsx"), ART).unwrap();
        let art = include_bytes!("../../../tests/cases/drawn/floors.png");
        std::fs::write(desk.path("floors.png"), art).unwrap();
        if desk.open("m.tmx", text).dialog().is_some() {
            desk.act(DialogAction::Accept);
        }
        desk
    }

    fn change_kind(&mut self, old: &str, name: &str, value: i64) -> &mut Self {
        let kinds = self.workspace.file().kinds();
        let index = Kind::named(kinds, old).unwrap();
        let kind = Kind { name: name.into(), cell: Cell::clamped(value), ..kinds[index].clone() };
        self.act(FileAction::SetKind { index: Some(index), kind })
    }

    fn enter_at(&mut self, row: usize, column: usize, text: &str) -> &mut Self {
        self.act(LevelAction::GoTo(Pos::new(row, column))).enter(text)
    }

    /// Saves, checks that the map then reads as the tab does, and returns its text.
    #[track_caller]
    fn saved(&mut self) -> String {
        self.run(Command::Save);
        assert_eq!(question(&self.workspace).map(|it| &it.text), None);
        assert_eq!(self.workspace.file().save_state(), SaveState::Saved);
        let read = crate::format::read_file(self.path("m.tmx")).unwrap().pop().unwrap().dungeon;
        let shown = self.workspace.file().contents().level(0).unwrap();
        assert_eq!(names(&read), names(&shown));
        self.text("m.tmx")
    }

    /// Changes a file as another program would, and waits until the tab has noticed.
    fn change_on_disk(&mut self, name: &str, from: &str, to: &str) -> &mut Self {
        let before = self.workspace.file().link().unwrap().synced;
        assert!(self.text(name).contains(from));
        std::fs::write(self.path("new"), self.text(name).replace(from, to)).unwrap();
        std::fs::rename(self.path("new"), self.path(name)).unwrap();
        self.wait_until(|workspace| {
            workspace.file().link().unwrap().synced != before || conflict(workspace).is_some()
        })
    }
}

/// The lines of a map's layers, with its objects in no order.
fn layers_of(text: &str) -> (Vec<&str>, Vec<&str>) {
    let lines = text[text.find("<layer").unwrap()..].lines().map(str::trim);
    let (mut objects, others): (Vec<_>, _) = lines.partition(|line| line.starts_with("<object "));
    objects.sort_unstable();
    (others, objects)
}

#[test]
fn a_map_that_is_flipped_rebalanced_saved_undone_and_saved_is_as_it_was() {
    let mirrored = [
        (FLOORS, vec!["2,5,4,1,\n6,4,2147483651,5,\n1,4,3,2"]),
        (
            LAYERS,
            vec![
                "2,3,1,1,\n1,1,2147483651,2,\n1,3,3,2",
                "0,5,4,0,\n0,4,0,5,\n0,0,0,0",
                r#"<object id="1" name="Elixir" gid="6" x="1" y="31""#,
                r#"name="Grub" gid="4" x="16" y="48" width="16" height="16"><properties>"#,
                "0,0,0,7,\n0,0,0,0,\n0,0,7,0",
            ],
        ),
    ];
    for (map, parts) in mirrored {
        let mut desk = Desk::with_map(map);
        let at_first = desk.saved();
        assert_eq!(layers_of(&at_first), layers_of(map));
        let saved = desk.run(FLIP).change_kind("Goblin", "Goblin", -4).saved();
        let goblin = r#"type="Goblin"><properties><property name="hp" type="int" value="-4"/>"#;
        assert!(parts.iter().chain([&goblin]).all(|part| saved.contains(part)), "{saved}");
        assert_eq!(desk.run(Command::Undo).run(Command::Undo).saved(), at_first);
    }
}

#[test]
fn recovered_work_still_has_its_tiles() {
    let edited = || {
        let mut desk = Desk::with_map(LAYERS);
        desk.run(FLIP).change_kind("Goblin", "Orc", -4);
        desk
    };
    let mut recovered = edited().restarted();
    assert_eq!(recovered.act(DialogAction::Accept).saved(), edited().saved());
    assert_eq!(layers_of(&recovered.run(FLIP).saved()), layers_of(LAYERS));
}

#[test]
fn any_run_of_edits_and_saves_can_be_undone() {
    for seed in 0..12 {
        let map = [FLOORS, LAYERS][seed as usize % 2];
        let (mut desk, mut random) = (Desk::with_map(map), ChaCha8Rng::seed_from_u64(seed));
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        for step in 0..14 {
            let size = desk.workspace.grid().size();
            let (row, column) = (below(size.rows()), below(size.columns() - 1));
            let kind = desk.workspace.file().kinds()[below(3)].name.clone();
            desk.act(LevelAction::GoTo(Pos::START));
            match below(8) {
                0 => desk.run(FLIP),
                1 if map == FLOORS => desk.run(Command::Rotate(Turn::Clockwise)),
                2 => desk.select((0, column), (row, column)).act(NUDGE).run(Command::UseTool),
                3 => desk.change_kind(&kind, &kind, -(below(5) as i64) - 1),
                4 => desk.change_kind(&kind, &format!("Kind{step}"), -3),
                _ => desk.enter_at(row, column, ["0", "-3", "4", "9", "X"][below(5)]),
            };
            if below(2) == 0 {
                println!("seed {seed}, step {step}");
                desk.saved();
            }
        }
        desk.saved();
        while desk.workspace.can_run(Command::Undo) {
            desk.run(Command::Undo);
        }
        let saved = desk.saved();
        assert_eq!(layers_of(&saved), layers_of(map), "seed {seed}");
        let tileset = &map[map.find("<tileset").unwrap()..map.find("</tileset>").unwrap()];
        assert!(saved.contains(tileset), "seed {seed}: {saved}");
    }
}

#[test]
fn a_map_of_layers_turns_unless_something_in_it_would_stay_behind() {
    let mut desk = Desk::with_map(LAYERS);
    let at_first = desk.saved();
    let turned = desk.run(Command::Transpose).saved();
    assert!(
        turned.contains("0,5,0,\n4,0,0,\n5,4,0,\n0,0,0") && turned.contains(r#"x="17" y="63""#)
    );
    assert_eq!(desk.run(Command::Undo).saved(), at_first);

    let marked = LAYERS.replace("</objectgroup>", r#"<object id="9" x="3" y="3"/></objectgroup>"#);
    let mut desk = Desk::with_map(&marked);
    desk.run(Command::Transpose).run(Command::Save);
    assert!(desk.asked("Something in the file would be lost").contains("3 objects"));
}

#[test]
fn an_infinite_map_keeps_its_size_when_empty_cells_are_moved_to_its_edge() {
    let chunks = include_str!("../../../tests/cases/drawn/small-chunks.tmx");
    let mut desk = Desk::with_map(chunks);
    assert!(desk.run(FLIP).saved().contains("3,3,3,3,\n3,3,3,3\n</chunk><chunk x=\"4\" y=\"4\""));
    desk.select((0, 0), (0, 3)).drag(Press::MoveCursor, &[(0, 0), (0, 4)]).run(Command::UseTool);
    assert!(desk.workspace.grid().row(0).iter().all(|cell| cell.is_wall()));
    desk.saved();
}

#[test]
fn a_copied_object_gets_an_id_of_its_own_and_a_painted_monster_keeps_its_floor() {
    let mut desk = Desk::with_map(LAYERS);
    desk.select((1, 3), (2, 3)).drag(Press::MoveCursor, &[(1, 3), (1, 1)]).run(Command::UseTool);
    let saved = desk.enter_at(0, 3, "-3").saved();
    for part in [
        r#"<object id="1" name="Elixir" gid="6" x="49""#,
        r#"<object id="3" name="Elixir" gid="6" x="17""#,
        r#"nextobjectid="4""#,
        "\n1,1,3,2,\n",
        "\n0,4,5,4,\n",
    ] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}

#[test]
fn tiles_come_back_after_tiled_has_renumbered_them_and_what_it_drew_stays() {
    let mut desk = Desk::with_map(LAYERS);
    desk.enter_at(2, 0, "9").enter_at(2, 1, "4").saved();
    desk.change_on_disk("m.tmx", "7,0,0,0,", "7,0,0,7,");
    let saved = desk.run(Command::Undo).run(Command::Undo).run(Command::Undo).saved();
    assert_eq!(layers_of(&saved), layers_of(&LAYERS.replace("7,0,0,0,", "7,0,0,7,")));

    let mut desk = Desk::with_map(FLOORS);
    desk.enter_at(2, 1, "4").saved();
    let renumbered = "11,14,15,12,\n15,2147483661,14,16,\n12,16,14,11";
    let text = desk.text("m.tmx").replace("firstgid=\"1\"", "firstgid=\"11\"");
    let text = text.replace("1,4,5,2,\n5,2147483651,4,6,\n2,6,4,1", renumbered);
    let old = desk.text("m.tmx");
    desk.change_on_disk("m.tmx", &old, &text).run(Command::Undo).run(Command::Undo);
    assert!(desk.saved().contains("\n12,13,14,11\n"));
}

#[test]
fn a_kind_can_be_renamed_removed_or_named_without_moving_a_tile() {
    let mut desk = Desk::with_map(FLOORS);
    let renamed = desk.change_kind("Spikes", "Pit", -8).saved();
    assert_eq!(
        renamed,
        FLOORS.replace(
            r#"Spikes"><properties><property name="hp" type="int" value="-3"#,
            r#"Pit"><properties><property name="hp" type="int" value="-8"#
        )
    );
    assert_eq!(layers_of(&desk.act(FileAction::RemoveKind(2)).saved()), layers_of(FLOORS));
    assert!(desk.run(Command::Undo).saved().contains(r#"type="Potion""#));

    desk.act(FileAction::SetKind { index: None, kind: Kind::new("Mud", Cell::ZERO) });
    assert_eq!(layers_of(&desk.change_kind("Mud", "Mud", -3).saved()), layers_of(FLOORS));
}

#[test]
fn a_shared_tileset_is_written_only_when_the_user_says_so() {
    let mut desk = Desk::with_map(EXTERNAL);
    desk.change_kind("Goblin", "Goblin", -4).run(Command::Save);
    assert!(
        desk.asked("Change the shared tileset?").contains("the tile of Goblin would have hp -4")
    );
    assert_eq!(desk.act(DialogAction::Dismiss).text("art.tsx"), ART);
    desk.run(Command::Save).act(DialogAction::Accept);
    assert_eq!((desk.text("art.tsx"), desk.saved()), (ART.replace("-5", "-4"), EXTERNAL.into()));
    desk.run(Command::Undo).run(Command::Save).act(DialogAction::Accept);
    assert_eq!((desk.text("art.tsx"), desk.saved()), (ART.into(), EXTERNAL.into()));
}

#[test]
fn a_change_to_its_tileset_reloads_a_map_and_never_leads_to_placeholders() {
    let mut desk = Desk::with_map(EXTERNAL);
    desk.change_on_disk("art.tsx", "-5", "-17")
        .assert_grid("[[0,-17,-17],[-17,3,-17],[-17,-17,0]]");
    assert_eq!(desk.saved(), EXTERNAL);

    desk.enter_at(0, 1, "0").change_on_disk("art.tsx", r#"value="3""#, r#"value="30""#);
    assert_eq!(conflict(&desk.workspace), Some(Conflict::Diverged));
    let mut desk = desk.restarted();
    desk.act(DialogAction::Accept).run(Command::Save).asked("The file on disk is newer");
    desk.act(DialogAction::Accept).asked("Change the shared tileset?");
    desk.act(DialogAction::Accept);
    assert_eq!(desk.saved(), EXTERNAL.replace("1,2,2,", "1,1,2,"));
}

#[test]
fn tile_values_is_one_undo_step_among_unsaved_edits() {
    let mut desk = Desk::with_map(FLOORS);
    desk.run(FLIP).enter_at(0, 3, "9").run(Command::TileValues);
    desk.answer([Field::Tile(1, "1".into()), Field::Tile(4, "-6".into())]);
    desk.assert_grid("[[1,-6,-3,9],[4,-3,0,-6],[0,-3,0,1]]");
    assert!(desk.saved().contains("2,5,4,9,\n6,4,2147483651,5,\n1,4,3,2"));
    desk.run(Command::Undo).assert_grid("[[0,-3,-3,9],[4,-3,0,-3],[0,-3,0,0]]");
    let saved = desk.saved();
    assert!(saved.contains("2,5,4,9,\n6,4,2147483651,5,\n1,4,3,2") && !saved.contains("-6"));
}

#[test]
fn a_discarded_choice_is_gone_at_the_next_start_and_a_new_hp_beats_an_old_choice() {
    let mut desk = Desk::opening("m.tmx", PLAIN);
    desk.answer([0, 1, 2].map(|index| Field::Tile(index, index.to_string())));
    desk.run(Command::TileValues).answer([Field::Tile(1, "-9".into())]);
    desk.assert_grid("[[0,-9,-9],[2,0,-9],[2,2,0]]").run(Command::Quit);
    desk.act(DialogAction::Alternative);
    let mut desk = desk.restarted();
    desk.assert_grid("[[0,1,1],[2,0,1],[2,2,0]]");
    let tile = r#"<tile id="1"><properties><property name="hp" value="7"/></properties></tile>"#;
    desk.change_on_disk("m.tmx", "</tileset>", &format!("{tile}</tileset>"));
    desk.assert_grid("[[0,7,7],[2,0,7],[2,2,0]]");
}

#[test]
fn a_reload_asks_about_a_tile_without_a_value() {
    let mut desk = Desk::with_map(EXTERNAL);
    desk.change_on_disk("m.tmx", "2,3,2,", "2,8,2,").assert_grid("[[0,-5,-5],[-5,3,-5],[-5,-5,0]]");
    assert!(matches!(desk.dialog(), Some(Dialog::Tiles(_))));
    assert!(desk.act(DialogAction::Dismiss).workspace.file().looks_unsaved());
    desk.act(FileAction::Reload).wait_until(|workspace| workspace.dialog().is_some());
    desk.answer([Field::Tile(2, "6".into())]).assert_grid("[[0,-5,-5],[-5,6,-5],[-5,-5,0]]");
    assert_eq!(conflict(&desk.workspace), None);
    assert!(desk.saved().contains("2,8,2,"));
}

#[test]
fn a_save_names_the_picture_that_it_has_drawn_beside_the_map() {
    let mut desk = Desk::with_map(FLOORS);
    let notice = |desk: &Desk| match desk.workspace.notice() {
        Some(Notice::Info(text)) => text.clone(),
        other => panic!("{other:?}"),
    };
    desk.enter_at(0, 1, "77").saved();
    assert_eq!(notice(&desk), "Saved m.tmx, with its new tiles in m.tmx.tiles.png");
    desk.enter_at(1, 0, "77").saved();
    assert_eq!(notice(&desk), "Saved m.tmx");
}
