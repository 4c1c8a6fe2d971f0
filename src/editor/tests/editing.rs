use proptest::prelude::*;

use super::*;
use crate::dungeon::{Align, Anchor, Axis, Cell, Size};
use crate::solver::Table;
use crate::testing::{grids, seeded};

fn spot(row: isize, column: isize) -> Spot {
    Spot { row, column }
}

#[test]
fn typing_commits_moves_on_and_keeps_a_bad_entry_for_mending() {
    let mut desk = Desk::with("[[0,0],[0,0]]");
    desk.enter("-12").assert_grid("[[-12,0],[0,0]]");
    assert_eq!(desk.workspace.level().cursor(), Pos::new(1, 0));
    desk.enter("100001").assert_warns("100,000").assert_grid("[[-12,0],[0,0]]");
    desk.act(LevelAction::Backspace).enter("").assert_grid("[[-12,0],[10000,0]]");
    desk.act(Action::Cancel)
        .enter("1.5")
        .assert_warns("whole")
        .act(Action::Cancel)
        .assert_grid("[[-12,0],[10000,0]]");
}

#[test]
fn arrows_and_typing_keep_the_zoom_and_only_a_jump_closes_in() {
    let mut desk = Desk::with("[[0,0],[0,0]]");
    let goal = Pos::new(1, 1);
    for mode in [ModeKind::Inspect, ModeKind::Design] {
        desk.run(Command::Mode(mode));
        for moved in [ArrowMoves::Cursor, ArrowMoves::SelectionEdge] {
            for motion in [Motion::ToEdge([-1, -1]), Motion::ToEdge([1, 1])] {
                desk.act(LevelAction::Arrow(motion, moved));
            }
        }
    }
    let requests = desk.enter("4").workspace.take_requests();
    assert!(requests.contains(&WindowRequest::Reveal(goal)));
    assert!(!requests.iter().any(|it| matches!(it, WindowRequest::CloseIn(_))), "{requests:?}");
    desk.act(LevelAction::GoTo(goal));
    assert_eq!(desk.workspace.take_requests(), [WindowRequest::CloseIn(goal)]);
}

#[test]
fn selection_commands_keep_within_the_selection() {
    let mut desk = Desk::with("[[1,2,3],[4,null,6],[7,8,9]]");
    desk.select((0, 0), (1, 1))
        .run(Command::Flip(Axis::Columns))
        .assert_grid("[[2,1,3],[null,4,6],[7,8,9]]");
    desk.run(Command::Transpose).assert_grid("[[2,null,3],[1,4,6],[7,8,9]]");
    let totals = desk.workspace.level().design().unwrap().analysis().totals().unwrap();
    assert_eq!((totals.sum, totals.range, totals.walls), (7, Some((1, 4)), 1));
    desk.run(Command::Add).answer([Field::Number(99_998)]);
    desk.assert_warns("clamped").assert_grid("[[100000,null,3],[99999,100000,6],[7,8,9]]");
    desk.run(Command::Undo).run(Command::Scale).answer([Field::Number(150)]);
    desk.run(Command::Crop).assert_grid("[[3,null],[2,6]]");
}

#[test]
fn lines_are_inserted_and_removed_but_never_the_last() {
    let mut desk = Desk::with("[[1,2],[3,4]]");
    desk.run(Command::Rows(LineEdit::InsertAfter)).assert_grid("[[1,2],[0,0],[3,4]]");
    desk.run(Command::Columns(LineEdit::Delete)).assert_grid("[[2],[0],[4]]");
    desk.run(Command::Columns(LineEdit::Delete))
        .assert_warns("at least one cell")
        .assert_grid("[[2],[0],[4]]");
    let corner = Anchor { vertical: Align::End, horizontal: Align::End };
    desk.run(Command::Resize)
        .answer([Field::Size(Size::clamped(2, 2)), Field::Anchor(corner)])
        .assert_grid("[[0,0],[0,4]]");
}

#[test]
fn cells_go_to_a_spreadsheet_and_back() {
    let mut desk = Desk::with("[[1,null],[-3,4]]");
    desk.workspace.take_requests();
    desk.run(Command::SelectAll).run(Command::Cut).assert_grid("[[0,0],[0,0]]");
    assert_eq!(desk.workspace.take_requests(), [WindowRequest::Copy("1\tX\n-3\t4\n".into())]);
    desk.select((1, 1), (1, 1)).act(Action::Paste("1\tX\n-3\t4\n".into()));
    assert!(matches!(desk.dialog(), Some(Dialog::Overhang(_))));
    desk.act(DialogAction::Accept).assert_grid("[[0,0,0],[0,1,null],[0,-3,4]]");
    desk.act(Action::Paste("dungeon = [[7]]".into())).assert_grid("[[7]]");
    desk.run(Command::Undo).run(Command::Undo).assert_grid("[[0,0],[0,0]]");
}

#[test]
fn tuning_is_one_undo_step() {
    let mut desk = Desk::with(CLASSIC);
    desk.run(Command::Tune).tune(20, 0);
    assert_eq!(desk.workspace.level().document().answer().finite(), Some(20));
    desk.run(Command::Undo).assert_grid(CLASSIC);
    assert!(!desk.workspace.file().looks_unsaved());
}

#[test]
fn undo_and_redo_bring_back_the_cursor_and_the_selection() {
    let mut desk = Desk::with(CLASSIC);
    let place = |desk: &mut Desk| desk.workspace.level().document().place();
    let before = place(desk.select((1, 1), (2, 2)));
    let after = place(desk.run(Command::Crop));
    assert_ne!(before, after);
    assert_eq!(place(desk.select((0, 1), (0, 1)).run(Command::Undo)), before);
    assert_eq!(place(desk.run(Command::Redo)), after);
}

#[test]
fn new_cells_keep_the_users_title_but_not_a_built_in_one() {
    let title = |desk: &mut Desk| {
        desk.act(Action::Paste("[[1]]".into())).workspace.level().document().details().title.clone()
    };
    assert_eq!(title(&mut Desk::new()), "");
    assert_eq!(
        title(&mut Desk::opening("a.json", r#"{"title": "Mine", "dungeon": [[0]]}"#)),
        "Mine"
    );
}

#[test]
fn what_is_typed_into_one_field_is_one_undo_step() {
    let mut desk = Desk::with(CLASSIC);
    let titled = |title: &str| LevelAction::SetDetail(Detail::Title(title.into()));
    desk.act(titled("A"))
        .act(titled("Ab"))
        .act(FileAction::LeaveField)
        .act(titled("Abc"))
        .run(Command::Undo);
    assert_eq!(desk.workspace.level().document().details().title, "Ab");
    desk.run(Command::Undo);
    assert_eq!(desk.workspace.level().document().details().title, "");
}

fn operation() -> impl Strategy<Value = Vec<Action>> {
    let spots = || (-1..7isize, -1..7isize).prop_map(|(row, column)| spot(row, column));
    let stroke = (
        prop::sample::select(&Tool::ALL[..]),
        -9..9i64,
        1..4usize,
        spots(),
        spots(),
        any::<bool>(),
    );
    let commands = [
        Command::ToggleWall,
        Command::Clear,
        Command::Cut,
        Command::FillSelection,
        Command::Transpose,
        Command::Rotate(crate::dungeon::Turn::Clockwise),
        Command::Crop,
        Command::Undo,
        Command::Redo,
    ];
    let by_axis = [Axis::Rows, Axis::Columns]
        .into_iter()
        .map(Command::Flip)
        .chain(LineEdit::ALL.map(Command::Rows))
        .chain(LineEdit::ALL.map(Command::Columns));
    let asking = [Command::Add, Command::Scale];
    prop_oneof![
        stroke.prop_map(|(tool, value, size, from, to, is_kept)| vec![
            Action::Run(Command::Tool(tool)),
            ToolAction::SetBrushValue(value).into(),
            ToolAction::SetSize(size).into(),
            LevelAction::Press(from, Press::Use).into(),
            LevelAction::Drag(to).into(),
            if is_kept { LevelAction::Release.into() } else { Action::Cancel },
            DialogAction::Accept.into(),
        ]),
        prop::sample::select(commands.into_iter().chain(by_axis).chain(asking).collect::<Vec<_>>())
            .prop_map(|command| vec![Action::Run(command), DialogAction::Accept.into()]),
        "[a-c]{0,2}".prop_map(|notes| vec![
            LevelAction::SetDetail(Detail::Notes(notes)).into(),
            FileAction::LeaveField.into()
        ]),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_operations_undo_to_the_start_and_redo_to_the_end(
        start in grids(6, 6),
        operations in prop::collection::vec(operation(), 1..25),
    ) {
        let mut desk = Desk::new();
        desk.workspace.open_untitled(start.clone().into());
        for action in operations.into_iter().flatten() {
            desk.act(action);
            prop_assert_eq!(desk.workspace.level().document().table(), &Table::new(desk.workspace.grid()));
            let fresh =
                crate::solver::Verdict::new(desk.workspace.grid(), desk.workspace.level().document().table(), None);
            prop_assert_eq!(desk.workspace.level().document().verdict(), fresh.as_ref());
        }
        desk.act(LevelAction::GoTo(Pos::START));
        let (end, mut steps) = (desk.workspace.level().document().dungeon(), 0);
        while desk.workspace.can_run(Command::Undo) {
            desk.run(Command::Undo);
            steps += 1;
        }
        prop_assert_eq!(desk.workspace.level().document().dungeon(), start.into());
        prop_assert!(!desk.workspace.file().looks_unsaved());
        (0..steps).for_each(|_| desk.workspace.apply(Action::Run(Command::Redo)));
        prop_assert_eq!(desk.workspace.level().document().dungeon(), end);
    }

    #[test]
    fn what_if_changes_nothing_and_foretells_the_click(
        start in grids(5, 5),
        tool in prop::sample::select(&Tool::ALL[..7]),
        size in 1..4usize,
        scatters: bool,
    ) {
        let mut desk = Desk::new();
        desk.workspace.open_untitled(start.clone().into());
        let at = Spot::from(start.size().clamp(Pos::new(1, 2)));
        let scatter = toolbox::Scatter { is_on: scatters, ..desk.workspace.tools().scatter() };
        desk.act(ShelfAction::AddStamp(Box::new(grid("[[1,null],[3,4]]").into())))
            .run(Command::Tool(tool))
            .act(ToolAction::SetBrush(Cell::clamped(-7).into()))
            .act(ToolAction::SetSize(size))
            .act(ToolAction::SetScatter(scatter))
            .act(LevelAction::Hover(Some((at, Press::Use))));
        let foretold = match desk.workspace.level().design().unwrap().analysis().what_if() {
            Status::Ready(Some(it)) => Some((it.grid.clone(), it.answer, it.route.clone())),
            _ => None,
        };
        prop_assert!(desk.workspace.grid() == &start && !desk.workspace.can_run(Command::Undo));
        let document =
            desk.act(LevelAction::Press(at, Press::Use)).act(LevelAction::Release).workspace.level().document();
        prop_assert_eq!(
            foretold,
            Some((document.grid().clone(), document.answer(), document.table().route()))
        );
    }
}
