use std::fs;

use proptest::prelude::*;

use super::*;
use crate::dungeon::{Cell, Kind};
use crate::testing::seeded;

const PACK: &str = include_str!("../../../tests/fixtures/v2/pack.json");

impl Desk {
    fn editing_pack() -> Self {
        let mut desk = Self::opening("p.json", PACK);
        desk.run(Command::Mode(ModeKind::Design)).act(DialogAction::Accept);
        desk
    }

    fn set_goblin(&mut self, value: i64) -> &mut Self {
        let kind = Kind { cell: Cell::clamped(value), ..self.workspace.file().kinds()[0].clone() };
        self.set(Field::Kind(kind))
    }
}

#[test]
fn a_second_level_makes_a_pack_and_the_first_save_says_so() {
    let mut desk = Desk::opening("a.json", CLASSIC);
    let says_so = |desk: &mut Desk| matches!(desk.run(Command::Save).workspace.notice(), Some(Notice::Info(it)) if it.contains("version 2"));
    assert_eq!([says_so(desk.run(Command::AddLevel)), says_so(&mut desk)], [true, false]);
    assert!(!says_so(desk.run(Command::Undo)) && desk.text("a.json").contains("\"version\": 1"));
}

#[test]
fn undo_goes_to_the_level_that_it_changes() {
    let mut desk = Desk::editing_pack();
    desk.run(Command::NextLevel).enter("7").run(Command::PreviousLevel).run(Command::Undo);
    assert_eq!(desk.assert_grid("[[0,-3],[-4,0]]").workspace.file().level_index(), 1);
}

#[test]
fn a_rebalance_shows_each_answer_and_is_one_step_and_a_merge_asks() {
    let mut desk = Desk::editing_pack();
    desk.act(Action::EditKind(Cell::clamped(-3).into())).set_goblin(-6);
    let Some(Dialog::Kind(dialog)) = desk.dialog() else { panic!("no kind is being edited") };
    let forecasts = dialog.forecasts.ready().unwrap();
    let answers: Vec<_> =
        forecasts.iter().map(|it| format!("{} → {}", it.before, it.after)).collect();
    assert_eq!(answers, ["6 → 9", "4 → 5"]);
    assert_eq!(
        desk.act(DialogAction::Accept).run(Command::Save).text("p.json"),
        PACK.replace("-3", "-6")
    );
    assert_eq!(desk.run(Command::Undo).run(Command::Save).text("p.json"), PACK);

    let into_well = Replacement::of_value(Cell::clamped(-3), Cell::clamped(3));
    desk.run(Command::ReplaceValue).answer([Field::Replacement(into_well)]);
    assert!(desk.asked("Merge two kinds?").contains("Well"));
    assert!(matches!(desk.act(DialogAction::Dismiss).dialog(), Some(Dialog::Replace(_))));
    desk.act(DialogAction::Accept).act(DialogAction::Accept);
    assert_eq!(
        desk.assert_grid("[[-2,3,3],[-5,null,1]]").workspace.file().kinds(),
        [Kind::new("Well", Cell::clamped(3))]
    );
}

#[test]
fn a_pack_is_reloaded_and_recovered_whole() {
    let mut desk = Desk::editing_pack();
    let before = desk.run(Command::NextLevel).workspace.file().contents();
    fs::write(desk.path("p.json"), CLASSIC).unwrap();
    desk.wait_until(|workspace| workspace.file().pack().is_none()).run(Command::Undo);
    assert_eq!(desk.restarted().act(DialogAction::Accept).workspace.file().contents(), before);
}

#[test]
fn a_reload_stays_on_the_same_level_wherever_that_has_gone() {
    let pack = |levels: &[(&str, i32)]| {
        let level =
            |&(title, value): &_| serde_json::json!({"title": title, "dungeon": [[value, 0]]});
        serde_json::json!({"version": 2, "levels": Vec::from_iter(levels.iter().map(level))})
            .to_string()
    };
    let before = [("", 1), ("B", 2), ("", 3)];
    for (after, shown) in [
        (&[("", 9), ("", 1), ("B", 2), ("", 3)][..], 2),
        (&[("B", 2), ("", 3)], 0),
        (&[("", 3), ("", 1), ("B", 2)], 2),
        (&[("", 9), ("", 8), ("", 1), ("B", 7)], 3),
        (&[("", 9), ("", 1), ("C", 2), ("", 4)], 2),
        (&[("", 9), ("", 1), ("C", 7), ("", 3)], 2),
        (&[("", 1), ("C", 7), ("", 3), ("", 9)], 1),
        (&[("", 1)], 0),
    ] {
        let mut desk = Desk::opening("p.json", &pack(&before));
        let old = desk.run(Command::NextLevel).select((0, 1), (0, 1)).workspace.file().contents();
        fs::write(desk.path("p.json"), pack(after)).unwrap();
        desk.wait_until(|workspace| workspace.file().contents() != old);
        let file = desk.workspace.file();
        assert_eq!(
            file.contents(),
            Desk::opening("p.json", &pack(after)).workspace.file().contents()
        );
        assert_eq!(file.level_index(), shown, "{after:?}");
        assert!(after.len() == 1 || file.level().cursor() == Pos::new(0, 1), "{after:?}");
        let file = desk.run(Command::Undo).workspace.file();
        assert_eq!((file.contents(), file.level_index()), (old, 1));
    }
}

#[test]
fn files_come_in_as_levels_and_a_level_goes_out_as_a_file() {
    let mut desk = Desk::with(CLASSIC);
    fs::write(desk.path("p.json"), PACK).unwrap();
    desk.will_pick("p.json").run(Command::ImportLevels).run(Command::Mode(ModeKind::Design));
    desk.act(DialogAction::Accept).will_pick("one").run(Command::ExportLevel);
    assert_eq!((desk.workspace.file().levels().len(), desk.workspace.file().kinds().len()), (3, 2));
    assert_eq!(
        desk.open("again.json", &desk.text("one.json"))
            .assert_grid("[[0,-3],[-4,0]]")
            .workspace
            .file()
            .kinds()
            .len(),
        2
    );
}

#[test]
fn a_full_pack_takes_no_more() {
    let levels = vec![r#"{"dungeon": [[0]]}"#; 1000].join(",");
    let mut desk = Desk::opening("p.json", &format!(r#"{{"version": 2, "levels": [{levels}]}}"#));
    assert!(!desk.run(Command::AddLevel).assert_warns("1,000 levels").workspace.file().is_edited());
}

fn pack_operation() -> impl Strategy<Value = Vec<Action>> {
    use Command::*;
    let commands = [
        AddLevel,
        DuplicateLevel,
        DeleteLevel,
        NextLevel,
        PreviousLevel,
        MoveLevelLater,
        ToggleWall,
        Transpose,
        Undo,
        Redo,
    ];
    let cells = || (-5..4i64).prop_map(Cell::clamped);
    prop_oneof![
        3 => prop::sample::select(commands.to_vec()).prop_map(|command| vec![Action::Run(command)]),
        1 => (0..4usize, 0..4usize).prop_map(|(from, to)| vec![FileAction::MoveLevel { from, to }.into()]),
        1 => "[ab]".prop_map(|title| vec![FileAction::SetPackDetail(Detail::Title(title)).into()]),
        1 => (cells(), cells()).prop_map(|(from, to)| {
            let set = DialogAction::Set(Field::Replacement(Replacement::of_value(from, to)));
            let answers = [set, DialogAction::Accept, DialogAction::Accept, DialogAction::Dismiss];
            [Action::Run(ReplaceValue)].into_iter().chain(answers.map(Action::from)).collect()
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_operations_on_a_pack_undo_to_the_start_and_redo_to_the_end(
        operations in prop::collection::vec(pack_operation(), 1..30),
    ) {
        let mut desk = Desk::editing_pack();
        let start = desk.workspace.file().contents();
        for action in operations.into_iter().flatten() {
            for level in desk.act(action).workspace.file().levels() {
                prop_assert_eq!(level.document().table(), &crate::Table::new(level.grid()));
            }
        }
        let (end, mut steps) = (desk.workspace.file().contents(), 0);
        while desk.workspace.can_run(Command::Undo) {
            desk.run(Command::Undo);
            steps += 1;
        }
        prop_assert_eq!(desk.workspace.file().contents(), start);
        (0..steps).for_each(|_| desk.workspace.apply(Action::Run(Command::Redo)));
        prop_assert_eq!(desk.workspace.file().contents(), end);
    }
}

#[test]
fn a_generated_dungeon_fills_a_blank_level_and_is_added_after_any_other() {
    let mut desk = Desk::with(CLASSIC);
    desk.run(Command::AddLevel).run(Command::Generate).act(DialogAction::Accept);
    let answers = |desk: &Desk| -> Vec<_> {
        let levels = desk.workspace.file().levels().iter();
        levels.map(|level| level.document().answer().to_string()).collect()
    };
    assert_eq!(answers(&desk), ["7", "15"]);
    assert_eq!(answers(desk.run(Command::Generate).act(DialogAction::Accept)), ["7", "15", "15"]);
    assert_eq!(answers(desk.run(Command::Undo).run(Command::Undo)), ["7", "1"]);
}

#[test]
fn several_files_come_in_as_levels_in_their_order() {
    let mut desk = Desk::with("[[0]]");
    let file = desk.workspace.file().id();
    for value in 1..=3 {
        let path = desk.path(format!("{value}.json"));
        fs::write(&path, format!("[[{value}]]")).unwrap();
        desk.workspace.apply(Action::Open(Opening::Levels(path, file)));
    }
    let levels = desk.settle().workspace.file().levels();
    let grids: Vec<_> = levels.iter().map(|level| level.grid().clone()).collect();
    assert_eq!(grids, ["[[0]]", "[[1]]", "[[2]]", "[[3]]"].map(grid));
}
