//! Drawing a route, making it unique, and stamps.

use super::*;
use crate::testing::route_costs;

const BLANK: &str = "[[0,0,0,0],[0,0,0,0],[0,0,0,0]]";

#[test]
fn a_drawn_route_is_shown_first_and_then_is_one_undo_step() {
    let mut desk = Desk::with(BLANK);
    // It overshoots, comes back, and lets go short of the goal.
    desk.run(Command::Tool(Tool::Route))
        .drag(Press::Use, &[(0, 0), (0, 3), (0, 1), (1, 1), (1, 3)]);
    let level = desk.assert_grid(BLANK).tune(12, 3).workspace.level();
    assert_eq!(level.document().verdict().unwrap().route.to_string(), "RDRRD");
    assert_eq!(route_costs(level.grid())[..2], [12, 15]);
    assert_eq!(level.document().details().intent, level.document().solution());
    desk.run(Command::Undo).assert_grid(BLANK);
}

#[test]
fn make_unique_keeps_the_route_and_the_hp() {
    let mut desk = Desk::with("[[0,-2,-3,1],[-1,4,0,-2],[1,-2,-3,0]]");
    let before = desk.workspace.level().document().verdict().cloned().unwrap();
    let level = desk.run(Command::MakeUnique).act(DialogAction::Accept).workspace.level();
    assert_eq!(level.document().verdict().unwrap().route, before.route);
    assert_eq!(route_costs(level.grid())[..2], [2, 3]);
    assert!(desk.dialog().is_none() && !desk.workspace.can_run(Command::MakeUnique));
}

#[test]
fn a_stamp_tiles_as_it_is_dragged_and_is_remembered() {
    let mut desk = Desk::with("[[1,null,0,0,0],[0,0,0,0,0]]");
    desk.select((0, 0), (0, 1)).run(Command::MakeStamp).drag(Press::Use, &[(1, 0), (1, 4)]);
    desk.assert_grid("[[1,null,0,0,0],[1,null,1,null,1]]");
    let mut desk = desk.restarted();
    assert_eq!(desk.workspace.tools().shelf().stamps(), [grid("[[1,null]]").into()]);
    desk.act(DialogAction::Dismiss).run(Command::ForgetStamp);
    assert_eq!(desk.restarted().workspace.tools().shelf().stamps(), []);
}

#[test]
fn the_first_stamps_format_opens_whole() {
    use crate::storage::own::Stored;
    let stored = include_bytes!("../../../tests/fixtures/v2/stamps.json");
    let stamps = crate::storage::stamps::Stamps::read(stored).unwrap().stamps;
    let stamps = Vec::from_iter(stamps.into_iter().map(|it| it.grid));
    assert_eq!(stamps, [grid("[[-3,null],[0,5]]"), grid("[[7]]")]);
}
