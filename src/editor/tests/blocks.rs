//! Pasting, moving and turning cells, and typing them in.

use super::*;
use crate::dungeon::Turn;

const ROW: &str = "[[1,2,3,4,5]]";
const NUDGE: LevelAction = LevelAction::Arrow(Motion::By([0, 1]), ArrowMoves::SelectedCells);

#[test]
fn a_moved_block_spares_what_it_passes_and_is_one_undo_step() {
    let mut desk = Desk::with(ROW);
    desk.select((0, 0), (0, 1))
        .act(NUDGE)
        .act(NUDGE)
        .act(NUDGE)
        .act(NUDGE)
        .assert_grid("[[0,0,3,1,2]]");
    desk.run(Command::UseTool).run(Command::Undo).assert_grid(ROW);
    assert!(!desk.workspace.can_run(Command::Undo));
    assert_eq!(desk.workspace.level().selection().map(Region::columns), Some(0..2));
}

#[test]
fn a_paste_floats_until_it_is_put_back_taken_away_or_saved() {
    let mut desk = Desk::opening("a.json", ROW);
    let paste_and_move = |desk: &mut Desk| {
        desk.act(LevelAction::GoTo(Pos::START)).act(Action::Paste("8\t9\n".into()));
        desk.drag(Press::Use, &[(0, 1), (0, 2)]).act(NUDGE).assert_grid("[[1,2,8,9,5]]");
    };
    for end in [
        Action::Cancel,
        Action::Run(Command::Clear),
        Action::Run(Command::Cut),
        Action::Run(Command::Undo),
    ] {
        paste_and_move(&mut desk);
        assert!(!desk.act(end).assert_grid(ROW).workspace.file().is_edited());
    }
    paste_and_move(&mut desk);
    assert!(desk.run(Command::Save).text("a.json").contains("[1, 2, 8, 9, 5]"));
    desk.run(Command::Undo).assert_grid(ROW);
}

#[test]
fn ctrl_drag_duplicates_and_ctrl_click_only_moves_the_cursor() {
    let mut desk = Desk::with(ROW);
    desk.select((0, 0), (0, 1)).drag(Press::MoveCursor, &[(0, 1)]).assert_grid(ROW);
    assert_eq!(desk.workspace.level().selection(), None);
    desk.select((0, 0), (0, 1))
        .drag(Press::MoveCursor, &[(0, 0), (0, 3)])
        .assert_grid("[[1,2,3,1,2]]");
}

#[test]
fn a_turned_block_uncovers_what_it_turns_away_from() {
    let (mut desk, turn) = (Desk::with("[[1,2],[3,4]]"), Command::Rotate(Turn::Clockwise));
    desk.run(turn).assert_grid("[[3,1],[4,2]]").run(Command::Undo);
    desk.select((0, 0), (0, 1))
        .run(turn)
        .assert_grid("[[1,0],[2,4]]")
        .run(turn)
        .assert_grid("[[2,1],[3,4]]");
}

#[test]
fn one_value_pasted_over_a_selection_fills_it() {
    Desk::with(ROW)
        .select((0, 1), (0, 3))
        .act(Action::Paste("-7\n".into()))
        .assert_grid("[[1,-7,-7,-7,5]]");
}

/// `>` is Tab, and `;` Enter.
fn typed(json: &str, from: Pos, keys: &str) -> Desk {
    let mut desk = Desk::with(json);
    desk.act(LevelAction::GoTo(from));
    for key in keys.chars() {
        desk.act(match key {
            '>' => LevelAction::Commit(Advance::Tab),
            ';' => LevelAction::Commit(Advance::Enter),
            key => LevelAction::Type(key),
        });
    }
    desk
}

#[test]
fn tab_wraps_enter_returns_and_typing_past_the_end_overwrites_nothing() {
    let blank = "[[0,0,0],[0,0,0]]";
    typed(blank, Pos::START, "1>2>3>4>5>6>7>8;9")
        .assert_warns("no next cell")
        .assert_grid("[[1,2,3],[4,5,6]]");
    for keys in ["1>2;3>4;5;", "1>2>;3>4>;5;"] {
        typed(blank, Pos::new(0, 1), keys).assert_grid("[[0,1,2],[0,3,4]]");
    }
    typed(blank, Pos::START, "1;2;3;")
        .assert_grid("[[1,0,0],[2,0,0]]")
        .act(Action::Cancel)
        .enter("4")
        .assert_grid("[[1,0,0],[4,0,0]]");
}

#[test]
fn ctrl_and_an_arrow_go_to_where_the_cells_end_or_begin() {
    let mut desk = Desk::with("[[1,2,3,0,0,null,0,0]]");
    let jump = LevelAction::Arrow(Motion::ToBoundary([0, 1]), ArrowMoves::Cursor);
    assert_eq!(
        [(); 4].map(|()| desk.act(jump.clone()).workspace.level().cursor().column),
        [2, 5, 7, 7]
    );
    desk.act(LevelAction::Arrow(Motion::ToEdge([0, -1]), ArrowMoves::SelectionEdge));
    assert_eq!(desk.workspace.level().selection().map(Region::columns), Some(0..8));
}
