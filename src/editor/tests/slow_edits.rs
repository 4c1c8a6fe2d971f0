//! Commands on a dungeon that is too large for them to run within a frame.

use super::world::World;
use super::*;
use crate::dungeon::{Axis, Cell, Grid, Size};
use crate::solver::Table;
use crate::testing::random_grid;

fn large() -> (World, Grid) {
    let mut world = World::with_file(Path::new("/small.json"));
    let cells = random_grid(Size::clamped(1030, 1020), (-9, 9), 1, 3);
    world.workspace.open_untitled(cells.clone().into());
    (world, cells)
}

/// Nothing may change until the thread has finished, and all must be right after it.
#[track_caller]
fn assert_leads_to(world: &mut World, actions: impl IntoIterator<Item = Action>, expected: &Grid) {
    let before = world.workspace.grid().clone();
    actions.into_iter().for_each(|action| world.workspace.apply(action));
    assert!(matches!(world.workspace.wait(), Some(Wait::Working { .. })));
    assert!(world.workspace.grid() == &before);
    world.settle();
    assert!(world.workspace.grid() == expected && !world.workspace.is_modal());
    assert!(world.workspace.level().document().table() == &Table::new(expected));
}

fn answering(command: Command, field: Field) -> [Action; 3] {
    [command.into(), DialogAction::Set(field).into(), DialogAction::Accept.into()]
}

#[test]
fn large_edits_and_their_undo_and_redo_run_on_a_thread() {
    let (mut world, start) = large();
    let transposed =
        Grid::from_fn(Size::clamped(1020, 1030), |pos| start[Pos::new(pos.column, pos.row)]);
    let double =
        |cell: Cell| cell.value().map_or(cell, |value| Cell::clamped(2 * i64::from(value)));
    let doubled = Grid::from_fn(transposed.size(), |pos| double(transposed[pos]));
    assert_leads_to(&mut world, [Action::Run(Command::Transpose)], &transposed);
    let scale = answering(Command::Scale, Field::Number(200));
    assert_leads_to(&mut world, scale, &doubled);
    assert_leads_to(&mut world, [Action::Run(Command::Undo)], &transposed);
    assert_leads_to(&mut world, [Action::Run(Command::Undo)], &start);
    assert!(!world.workspace.file().is_edited());
    assert_leads_to(&mut world, [Action::Run(Command::Redo)], &transposed);
    assert_leads_to(&mut world, [Action::Run(Command::Redo)], &doubled);
}

#[test]
fn a_large_selection_is_flipped_and_cut_in_one_undo_step_each() {
    let (mut world, start) = large();
    let right = Region::spanning(Pos::new(0, 1), start.size().goal());
    let inside = |change: &dyn Fn(Pos) -> Cell| {
        Grid::from_fn(
            start.size(),
            |pos| if right.contains(pos) { change(pos) } else { start[pos] },
        )
    };
    let flipped = inside(&|pos| start[Pos::new(1029 - pos.row, pos.column)]);
    let flip = [LevelAction::Select(right).into(), Action::Run(Command::Flip(Axis::Rows))];
    assert_leads_to(&mut world, flip, &flipped);
    assert_leads_to(&mut world, [Action::Run(Command::Cut)], &inside(&|_| Cell::ZERO));
    let is_copy = |it: &WindowRequest| matches!(it, WindowRequest::Copy(text) if text.lines().count() == 1030);
    assert!(world.workspace.take_requests().iter().any(is_copy));
    assert_leads_to(&mut world, [Action::Run(Command::Undo)], &flipped);
    assert_leads_to(&mut world, [Action::Run(Command::Undo)], &start);
}

#[test]
fn a_command_that_is_cancelled_or_overtaken_changes_nothing() {
    let (mut world, mut expected) = large();
    let resize = || answering(Command::Resize, Field::Size(Size::clamped(1100, 1100)));
    for steps_before_cancel in 0..2 {
        resize().into_iter().for_each(|action| world.workspace.apply(action));
        (0..steps_before_cancel).for_each(|_| world.step_thread(0));
        world.workspace.apply(Action::StopWaiting);
        world.settle();
        assert!(world.workspace.grid() == &expected && !world.workspace.can_run(Command::Undo));
    }

    resize().into_iter().for_each(|action| world.workspace.apply(action));
    "77".chars().for_each(|c| world.workspace.apply(LevelAction::Type(c)));
    world.workspace.apply(LevelAction::Commit(Advance::Enter));
    world.settle();
    expected.set(Pos::START, Cell::clamped(77));
    assert!(world.workspace.grid() == &expected);
    assert!(
        matches!(world.workspace.notice(), Some(Notice::Warning(it)) if it.contains("given up"))
    );
}

#[test]
fn survival_keeps_its_picture_until_the_next_is_ready() {
    let mut desk = Desk::new();
    desk.workspace.open_untitled(Grid::filled(Size::clamped(1030, 1020), Cell::ZERO).into());
    desk.run(Command::View(crate::render::View::Survival));
    let fate = |desk: &Desk| {
        let analysis = desk.workspace.level().design().unwrap().analysis();
        analysis.survival(desk.workspace.grid().size()).map(|(_, it)| it.fate(Pos::new(0, 1)))
    };
    desk.act(LevelAction::GoTo(Pos::new(0, 1))).workspace.apply(Action::Run(Command::ToggleWall));
    desk.workspace.refresh();
    assert!(desk.workspace.level().design().unwrap().analysis().is_view_behind());
    assert_eq!(fate(&desk), Some(crate::Fate::Safe));
    assert_eq!(fate(desk.settle()), Some(crate::Fate::Wall));
    // A picture of another size would be read out of bounds.
    desk.workspace.apply(Action::Run(Command::Transpose));
    crate::testing::wait_until(|| {
        desk.workspace.poll();
        !desk.workspace.is_modal()
    });
    assert_eq!(fate(&desk), None);
}

#[test]
fn a_large_fill_a_replaced_value_and_a_move_by_key_run_on_a_thread() {
    let (mut world, _) = large();
    let size = Size::clamped(1030, 1020);
    world.workspace.open_untitled(Grid::filled(size, Cell::ZERO).into());
    let (brush, seven) = (world.workspace.tools().brush(&[]).cell, Cell::clamped(7));
    let press = LevelAction::Press(Pos::START.into(), Press::Use);
    let fill = [Action::Run(Command::Tool(Tool::Fill)), press.into(), LevelAction::Release.into()];
    assert_leads_to(&mut world, fill, &Grid::filled(size, brush));
    let replacement = Replacement::of_value(brush, seven);
    let replace = answering(Command::ReplaceValue, Field::Replacement(replacement));
    assert_leads_to(&mut world, replace, &Grid::filled(size, seven));
    let nudge = [
        LevelAction::Select(Region::spanning(Pos::START, Pos::new(1029, 1018))).into(),
        LevelAction::Arrow(Motion::By([0, 1]), ArrowMoves::SelectedCells).into(),
    ];
    let moved = Grid::from_fn(size, |pos| if pos.column == 0 { Cell::ZERO } else { seven });
    assert_leads_to(&mut world, nudge, &moved);
    world.workspace.apply(Action::Run(Command::UseTool));
    assert_leads_to(&mut world, [Action::Run(Command::Undo)], &Grid::filled(size, seven));
}

#[test]
fn a_large_drag_follows_the_pointer_on_a_thread_and_its_release_can_be_cancelled() {
    let (mut world, start) = large();
    let corner = |row, column| Spot::from(Pos::new(row, column));
    let filled = |last: Pos| {
        let region = Region::spanning(Pos::START, last);
        Grid::from_fn(start.size(), |pos| {
            if region.contains(pos) { Cell::clamped(-5) } else { start[pos] }
        })
    };
    world.workspace.apply(Command::Tool(Tool::Rectangle));
    for is_cancelled in [true, false] {
        world.workspace.apply(LevelAction::Press(corner(0, 0), Press::Use));
        world.workspace.apply(LevelAction::Drag(corner(1029, 1019)));
        assert!(world.workspace.grid() == &filled(Pos::START) && !world.workspace.is_modal());
        world.settle();
        assert!(world.workspace.grid() == &filled(Pos::new(1029, 1019)));
        // Taking most of it back is slow too.
        let release = [LevelAction::Drag(corner(2, 3)).into(), LevelAction::Release.into()];
        if is_cancelled {
            release.into_iter().for_each(|action: Action| world.workspace.apply(action));
            world.workspace.apply(Action::StopWaiting);
            world.settle();
            assert!(world.workspace.grid() == &start && !world.workspace.can_run(Command::Undo));
            assert!(world.workspace.level().document().table() == &Table::new(&start));
        } else {
            assert_leads_to(&mut world, release, &filled(Pos::new(2, 3)));
        }
    }
    world.workspace.apply(Command::Undo);
    assert!(world.workspace.grid() == &start && !world.workspace.can_run(Command::Undo));

    let left = Region::spanning(Pos::START, Pos::new(1029, 1018));
    let moved = |pos: Pos| {
        if pos.column == 0 { Cell::ZERO } else { start[Pos::new(pos.row, pos.column - 1)] }
    };
    let drag = [
        Command::Tool(Tool::Select).into(),
        LevelAction::Select(left).into(),
        LevelAction::Press(corner(5, 5), Press::Use).into(),
        LevelAction::Drag(corner(5, 6)).into(),
        LevelAction::Release.into(),
    ];
    assert_leads_to(&mut world, drag, &Grid::from_fn(start.size(), moved));
}
