//! A kind goes with its cell, whatever is done to that.

use std::fs;

use super::*;
use crate::dungeon::{Axis, Cell, Kind, Occupant, Picture, Pixels, Turn};
use crate::testing::{names, with_kinds};

const KINDS: &str = "G -3, S -3, P 4";
const GOBLIN: usize = 0;
const SPIKES: usize = 1;

fn json(title: &str, kinds: &str, rows: &[&[usize]]) -> String {
    let (mut dungeon, mut bytes) = (with_kinds(kinds, rows), Vec::new());
    dungeon.details.title = title.into();
    crate::format::write_json(&dungeon, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

impl Desk {
    fn with_kinds(rows: &[&[usize]]) -> Self {
        Self::opening("a.json", &json("", KINDS, rows))
    }

    fn occupant(&self, index: usize) -> Occupant {
        Kind::occupant(self.workspace.file().kinds(), index)
    }

    fn take_in_hand(&mut self, index: usize) -> &mut Self {
        self.act(ToolAction::SetBrush(self.occupant(index)))
    }

    fn open_kind(&mut self, index: usize) -> &mut Self {
        self.act(Action::EditKind(self.occupant(index)))
    }

    fn edit_kind(&mut self, index: usize, edit: impl FnOnce(&mut Kind)) -> &mut Self {
        let mut kind = self.workspace.file().kinds()[index].clone();
        edit(&mut kind);
        self.open_kind(index).answer([Field::Kind(kind)])
    }

    fn rebalance(&mut self, index: usize, value: i64) -> &mut Self {
        self.edit_kind(index, |kind| kind.cell = Cell::clamped(value))
    }

    pub(super) fn click(&mut self, row: isize, column: isize) -> &mut Self {
        self.drag(Press::Use, &[(row, column)])
    }

    /// Copies the selection, and returns what is then on the clipboard.
    fn copy(&mut self) -> String {
        let mut requests = self.run(Command::Copy).workspace.take_requests();
        let Some(WindowRequest::Copy(text)) = requests.pop() else { panic!("nothing was copied") };
        text
    }

    fn import(&mut self, contents: &str) -> &mut Self {
        fs::write(self.path("import.json"), contents).unwrap();
        self.will_pick("import.json").run(Command::ImportLevels)
    }

    /// Checks what every cell holds, with ` | ` between the levels.
    #[track_caller]
    fn assert_holds(&mut self, expected: &str) -> &mut Self {
        let levels: Vec<_> =
            self.workspace.file().contents().dungeons().map(|it| names(&it)).collect();
        assert_eq!(levels.join(" | "), expected);
        self
    }
}

#[test]
fn a_kind_is_picked_painted_filled_flipped_undone_saved_and_recovered() {
    let mut desk = Desk::with_kinds(&[&[1, 0, 0], &[2, 1, 0]]);
    desk.drag(Press::Pick, &[(0, 0)])
        .click(0, 2)
        .assert_holds("S -3, G -3, S -3 / P 4, S -3, G -3");
    desk.take_in_hand(2).run(Command::Tool(Tool::Fill)).click(0, 1);
    desk.assert_holds("S -3, P 4, S -3 / P 4, S -3, G -3").run(Command::Flip(Axis::Columns));
    desk.assert_holds("S -3, P 4, S -3 / G -3, S -3, P 4").run(Command::Save);
    let saved = desk.text("a.json");
    desk.run(Command::Undo).run(Command::Undo).run(Command::Undo);
    let first = "S -3, G -3, G -3 / P 4, S -3, G -3";
    desk.restarted().act(DialogAction::Accept).assert_holds(first);
    Desk::opening("b.json", &saved).assert_holds("S -3, P 4, S -3 / G -3, S -3, P 4");
}

#[test]
fn a_new_value_changes_only_that_kinds_cells_and_the_brush_and_the_stamps_follow() {
    let mut desk = Desk::with_kinds(&[&[0, 1], &[2, 2]]);
    desk.select((0, 0), (0, 1)).run(Command::MakeStamp).take_in_hand(SPIKES);
    desk.run(Command::Tool(Tool::Stamp));
    desk.rebalance(GOBLIN, -4).assert_holds("G -4, S -3 / P 4, P 4");
    desk.edit_kind(SPIKES, |kind| *kind = Kind::new("T", Cell::clamped(4)));
    desk.assert_holds("G -4, T 4 / P 4, P 4").click(1, 0).assert_holds("G -4, T 4 / G -4, T 4");
    desk.run(Command::Tool(Tool::Brush)).click(0, 0).assert_holds("T 4, T 4 / G -4, T 4");
    desk.rebalance(SPIKES, -9).run(Command::Undo).click(1, 0).assert_holds("T 4, T 4 / T 4, T 4");
}

#[test]
fn a_stamp_turns_in_place_of_the_dungeon_and_brings_its_kinds_to_another_file() {
    let mut desk = Desk::with_kinds(&[&[0, 1]]);
    desk.select((0, 0), (0, 1)).run(Command::MakeStamp);
    let mut desk = desk.restarted();
    desk.open("b.json", &json("", "B -3", &[&[0, 0], &[0, 0]])).run(Command::Tool(Tool::Stamp));
    desk.run(Command::Rotate(Turn::Clockwise)).run(Command::Flip(Axis::Rows));
    assert!(!desk.workspace.file().is_edited());
    desk.click(0, 1).assert_holds("B -3, S -3 / B -3, G -3");
}

#[test]
fn copied_cells_keep_their_kinds_in_this_tab_in_another_and_in_another_window() {
    let mut desk = Desk::with_kinds(&[&[1, 0], &[2, 2]]);
    let text = desk.select((0, 0), (0, 1)).copy();
    let paste = |desk: &mut Desk, row: usize| {
        desk.act(LevelAction::GoTo(Pos::new(row, 0))).act(Action::Paste(text.clone()));
        desk.run(Command::UseTool);
    };
    paste(desk.rebalance(SPIKES, -1), 1);
    desk.assert_holds("S -1, G -3 / S -1, G -3");
    paste(desk.open("b.json", "[[0,0]]"), 0);
    desk.assert_holds("S -3, G -3");
    let mut other = Desk::in_folder(desk.folder.clone());
    paste(other.open("c.json", &json("", "G -7", &[&[0, 0]])), 0);
    other.assert_holds("S -3, G -7").act(Action::Paste(text));
    assert!(
        matches!(other.workspace.notice(), Some(Notice::Info(it)) if it.contains("G is −7 here, not −3"))
    );
}

#[test]
fn names_are_unique_but_an_old_file_may_keep_two_alike() {
    let mut desk = Desk::opening("a.json", &json("", "Bat -1, Bat -2, Rat -3", &[&[0, 1, 2]]));
    desk.rebalance(0, -5).assert_holds("Bat -5, Bat -2, Rat -3");
    assert!(!desk.rebalance(0, -2).can_accept() && desk.dialog().is_some());
    desk.act(DialogAction::Dismiss).edit_kind(2, |kind| kind.name = " bat".into());
    assert!(!desk.can_accept() && desk.dialog().is_some());
}

#[test]
fn a_kind_asks_before_it_takes_over_the_floor() {
    let mut desk = Desk::with_kinds(&[&[0, 1, 2]]);
    desk.select((0, 2), (0, 2)).run(Command::Clear).rebalance(GOBLIN, 0);
    assert!(desk.asked("Take over other cells?").contains("1 floor cell"));
    desk.assert_holds("G -3, S -3, 0").act(DialogAction::Accept).assert_holds("G 0, S -3, G 0");
}

#[test]
fn removing_a_kind_asks_if_its_cells_would_become_another() {
    let mut desk = Desk::with_kinds(&[&[0, 1, 2]]);
    desk.open_kind(2).act(DialogAction::Alternative);
    desk.assert_holds("G -3, S -3, 4").open_kind(GOBLIN);
    assert!(desk.act(DialogAction::Alternative).asked("Merge two kinds?").contains("become S"));
    desk.act(DialogAction::Accept).assert_holds("S -3, S -3, 4");
}

#[test]
fn an_import_asks_which_value_stands_and_is_one_step() {
    for (answer, value) in [(DialogAction::Accept, -3), (DialogAction::Alternative, -7)] {
        let mut desk = Desk::with_kinds(&[&[0, 1]]);
        desk.import(&json("", "S -7, T -3", &[&[0, 1]]));
        assert!(desk.asked("Which value stands?").contains("S is −3 here, and −7 in the import"));
        desk.act(answer).assert_holds(&format!("G -3, S {value} | S {value}, T -3"));
        assert!(!desk.run(Command::Undo).assert_holds("G -3, S -3").workspace.file().is_edited());
    }
}

#[test]
fn a_level_that_comes_back_can_replace_its_original() {
    let mut desk = Desk::opening("a.json", &json("Gate", KINDS, &[&[0]]));
    desk.run(Command::AddLevel).import(&json("Gate", "S -3", &[&[0, 0]]));
    assert!(desk.asked("Replace the level?").contains("Level 1"));
    desk.act(DialogAction::Accept).assert_holds("S -3, S -3 | 0");
    fs::write(desk.path("b.csv"), "4,1\n").unwrap();
    desk.will_pick("b.csv").run(Command::ReplaceLevel).assert_holds("P 4, 1 | 0");
    assert_eq!(desk.workspace.file().level_name(0), "Gate");
    desk.import(&json("Gate", "S -3", &[&[0]])).act(DialogAction::Alternative);
    desk.assert_holds("P 4, 1 | S -3 | 0");
}

#[test]
fn cells_with_no_kind_are_found_in_turn_and_replaced() {
    let mut desk = Desk::with_kinds(&[&[0, 1, 2]]);
    desk.enter("-5").run(Command::AddLevel).select((0, 1), (0, 1)).enter("1");
    let mut find = || {
        let file = desk.run(Command::FindKindless).workspace.file();
        (file.level_index(), file.level().cursor().column)
    };
    assert_eq!([find(), find(), find()], [(0, 0), (1, 1), (0, 0)]);
    let (from, to) = (Sought::Kindless, Substitute::NearestKind);
    let nearest = Replacement { from, to, reach: ReplaceScope::File };
    desk.run(Command::ReplaceValue).answer([Field::Replacement(nearest)]);
    desk.assert_holds("G -3, S -3, P 4 | 0, 0, 0").run(Command::Undo);
    let to = Substitute::Exactly(desk.occupant(SPIKES));
    let in_level = Replacement { from, to, reach: ReplaceScope::Level };
    desk.run(Command::ReplaceValue).answer([Field::Replacement(in_level)]);
    desk.assert_holds("S -3, S -3, P 4 | 0, 1, 0");
}

#[test]
fn compare_tells_kinds_of_one_value_apart_and_names_the_changes() {
    let mut desk = Desk::with_kinds(&[&[0, 0, 2]]);
    desk.run(Command::DuplicateLevel).take_in_hand(SPIKES);
    desk.drag(Press::Use, &[(0, 0), (0, 1)]).select((0, 2), (0, 2)).run(Command::Clear);
    let Some(Dialog::Compare(dialog)) = desk.run(Command::Compare).dialog() else { panic!() };
    let differences = dialog.differences.ready().unwrap();
    assert_eq!((differences.count, differences.first), (3, Some(Pos::START)));
    assert_eq!(differences.changes, [("G → S".into(), 2), ("P → floor".into(), 1)]);
}

#[test]
fn a_picture_is_taken_from_a_png_and_anything_else_is_refused() {
    let mut desk = Desk::with_kinds(&[&[0]]);
    let picture = Picture::from_pixels(&Pixels { width: 1, rgba: vec![[9; 4]] }).unwrap();
    fs::write(desk.path("g.png"), picture.png()).unwrap();
    desk.open_kind(GOBLIN).will_pick("a.json").act(Action::PickPicture);
    assert!(desk.asked("Can't use a.json").contains("has to be a PNG"));
    desk.act(DialogAction::Dismiss);
    desk.act(Action::Drop(desk.path("g.png"))).act(DialogAction::Accept);
    assert!(desk.run(Command::Save).text("a.json").contains(&picture.address()));
}

#[test]
fn scatter_and_generate_draw_every_kind_of_a_value() {
    let mut desk = Desk::with_kinds(&[&[2; 9], &[2; 9], &[2; 9]]);
    let has_both = |desk: &Desk| {
        let file = desk.workspace.file();
        let held = names(&file.contents().level(file.level_index()).unwrap());
        held.contains("G -3") && held.contains("S -3")
    };
    let scatter = desk.workspace.tools().scatter();
    let scatter = toolbox::Scatter { is_on: true, uses_kinds: true, ..scatter };
    assert!(has_both(
        desk.act(ToolAction::SetScatter(scatter)).run(Command::Tool(Tool::Fill)).click(0, 0)
    ));
    desk.run(Command::Generate).set(Field::Text("-3, 0, 4".into())).act(DialogAction::Alternative);
    assert!(desk.workspace.file().levels().len() == 2 && has_both(&desk));
}

#[test]
fn choosing_a_kind_takes_up_the_brush_unless_the_tool_in_hand_paints() {
    let mut desk = Desk::with_kinds(&[&[0, 0], &[0, 0]]);
    for (before, after) in
        [(Tool::Route, Tool::Brush), (Tool::Eraser, Tool::Brush), (Tool::Fill, Tool::Fill)]
    {
        desk.act(ToolAction::Choose(before)).take_in_hand(SPIKES);
        assert_eq!(desk.workspace.tools().tool(), after);
    }
}
