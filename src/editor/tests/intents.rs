//! A level's intent: pinning it, breaking it, carrying it along and fitting to it.

use super::*;
use crate::dungeon::{Anchor, Axis, Cell, Kind, Size, Turn};
use crate::editor::dialogs::{FitMethod, FitRequest};
use crate::solver::{Breach, Foresight};

/// Three levels of kinds alone, of which the first two have a Bat on their route.
const PACK: &str = r#"{"version": 2,
    "kinds": [{"name": "Bat", "value": -2}, {"name": "Rat", "value": -1}, {"name": "Ogre", "value": -4}],
    "levels": [
        {"dungeon": [[0, -2, 0], [-4, -4, 0]]},
        {"dungeon": [[0, -4, -4], [0, -2, -1], [-4, -4, 0]]},
        {"dungeon": [[0, -1], [-4, 0]]}]}"#;

impl Desk {
    fn intended_route(&self) -> Option<String> {
        let intent = self.workspace.level().document().details().intent.as_ref()?;
        Some(intent.route.iter().map(|way| way.letter()).collect())
    }

    fn locked(&self) -> Vec<Pos> {
        self.workspace.level().document().details().locked.iter().collect()
    }

    fn broken(&self) -> Vec<usize> {
        self.workspace.file().broken_levels().collect()
    }

    fn with_stronger_bat() -> Self {
        let mut desk = Self::opening("p.json", PACK);
        desk.run(Command::PinAll).act(Action::EditKind(Cell::clamped(-2).into()));
        desk.set(Field::Kind(Kind::new("Bat", Cell::clamped(-5))));
        desk
    }

    fn ask_fit(&mut self, change: impl FnOnce(&mut FitRequest)) -> &mut Self {
        let Some(Dialog::Fit(dialog)) = self.dialog() else { panic!("nothing to fit") };
        let mut request = dialog.request.clone();
        change(&mut request);
        self.set(Field::Fit(request))
    }
}

#[test]
fn a_rebalance_foretells_what_it_breaks_and_one_fit_mends_all_of_it_with_kinds() {
    let mut desk = Desk::with_stronger_bat();
    let Some(Dialog::Kind(dialog)) = desk.dialog() else { panic!() };
    let foretold = dialog.forecasts.ready().unwrap().iter().map(|it| it.breach.is_some());
    assert_eq!(Vec::from_iter(foretold), [true, true, false]);
    assert_eq!(desk.act(DialogAction::Accept).broken(), [0, 1]);
    let before = desk.workspace.file().contents();
    assert_eq!(desk.run(Command::Tune).act(DialogAction::Accept).broken(), [0; 0]);
    desk.run(Command::FindKindless);
    assert_eq!(
        desk.workspace.notice(),
        Some(&Notice::Info("Every cell is a kind, a floor or a wall".into()))
    );
    assert_eq!(desk.run(Command::Undo).workspace.file().contents(), before);
}

#[test]
fn fit_spares_a_locked_cell_and_so_does_scaling() {
    let mut desk = Desk::with(CLASSIC);
    desk.select((0, 0), (0, 1)).run(Command::ToggleLock).act(LevelAction::Deselect);
    desk.run(Command::Tune)
        .ask_fit(|it| (it.intent.hp, it.method) = (Hp::clamped(20), FitMethod::ScaleDamage));
    assert!(!desk.can_accept());
    desk.ask_fit(|it| it.method = FitMethod::AnyValues).act(DialogAction::Accept);
    assert_eq!(desk.workspace.grid().row(0)[..2], [-2, -3].map(Cell::clamped));
    assert_eq!(
        (desk.workspace.level().document().answer().finite(), desk.broken()),
        (Some(20), vec![])
    );
    assert_eq!(desk.select((0, 1), (0, 1)).run(Command::ToggleLock).locked(), [Pos::START]);
}

#[test]
fn an_edit_breaks_a_pinned_solution_until_it_is_undone_pinned_again_or_forgotten() {
    let mut desk = Desk::with(CLASSIC);
    desk.run(Command::Pin).select((0, 2), (0, 2)).run(Command::ToggleWall);
    assert_eq!(desk.workspace.level().document().breaches()[0], Breach::Blocked(Pos::new(0, 2)));
    assert_eq!(desk.run(Command::Undo).broken(), [0; 0]);
    assert_eq!(desk.run(Command::Redo).run(Command::Pin).intended_route().unwrap(), "DDRR");
    assert_eq!(desk.run(Command::Undo).broken(), [0]);
    assert_eq!(desk.run(Command::Unpin).broken(), [0; 0]);
}

#[test]
fn the_intent_and_the_locks_go_along_with_a_new_shape_or_it_says_so() {
    let resize = |rows, columns| {
        [Field::Size(Size::clamped(rows, columns)), Field::Anchor(Anchor::default())]
    };
    let mut desk = Desk::with(CLASSIC);
    desk.run(Command::Pin).act(LevelAction::GoTo(Pos::new(0, 2))).run(Command::ToggleLock);
    let mut after = |change: &dyn Fn(&mut Desk) -> &mut Desk| {
        let found = (change(&mut desk).intended_route(), desk.locked());
        let has_warned =
            matches!(desk.workspace.notice(), Some(Notice::Warning(it)) if it.contains("intent"));
        assert_eq!(has_warned, found.0.is_none());
        assert_eq!(desk.run(Command::Undo).intended_route().unwrap(), "RRDD");
        found
    };
    let carried = |route: &str, row, column| (Some(route.to_owned()), vec![Pos::new(row, column)]);
    assert_eq!(after(&|it| it.run(Command::Transpose)), carried("DDRR", 2, 0));
    assert_eq!(
        after(&|it| it.run(Command::Columns(LineEdit::InsertBefore))),
        carried("RRRDD", 0, 3)
    );
    assert_eq!(after(&|it| it.run(Command::Resize).answer(resize(4, 4))), carried("RRDDDR", 0, 2));
    assert_eq!(
        after(&|it| it.run(Command::Resize).answer(resize(3, 2))),
        (Some("RDD".into()), vec![])
    );
    assert_eq!(after(&|it| it.run(Command::Flip(Axis::Columns))), (None, vec![Pos::START]));
    assert_eq!(after(&|it| it.run(Command::Rotate(Turn::Clockwise))), (None, vec![Pos::new(2, 2)]));
    let grow = |it: &mut Desk| {
        _ = it
            .act(Action::Paste("1\t1\n1\t1".into()))
            .act(DialogAction::Accept)
            .run(Command::UseTool)
    };
    assert_eq!(
        after(&|it| {
            grow(it);
            it
        }),
        carried("RRDDR", 0, 2)
    );
}

#[test]
fn foresight_follows_the_cells_and_the_start_hp() {
    let mut desk = Desk::with("[[0,0,0],[1,null,0],[-9,-9,0]]");
    let shown = |desk: &Desk| {
        let analysis = desk.workspace.level().design().unwrap().analysis();
        (analysis.foresight(), analysis.short_sighted().and_then(|it| it.wrong_turn))
    };
    assert_eq!(shown(desk.settle()), (Some(Foresight::Moves(2)), Some(Pos::new(1, 0))));
    desk.act(LevelAction::SetDetail(Detail::StartHp(Some(Hp::clamped(30)))));
    assert_eq!(shown(&desk), (Some(Foresight::Moves(1)), None));
    assert_eq!(desk.workspace.level().document().foresight(), Some(Foresight::Moves(1)));
}

#[test]
fn fit_warns_of_a_foresight_below_the_pinned_one_and_a_selection_keeps_it_to_one_level() {
    let level = r#"{"intent": {"route": "R", "hp": 2, "foresight": 6}, "dungeon": [[0, -3]]}"#;
    let mut desk =
        Desk::opening("p.json", &format!(r#"{{"version": 3, "levels": [{level}, {level}]}}"#));
    let Some(Dialog::Fit(dialog)) = desk.select((0, 1), (0, 1)).run(Command::Tune).dialog() else {
        panic!()
    };
    let Ok(fitted) = &dialog.shown().unwrap().result else { panic!("it was not fitted") };
    assert_eq!(fitted.side_effects, ["lowers the foresight from 6 to 1"]);
    assert_eq!(desk.act(DialogAction::Accept).broken(), [1]);
}

#[test]
fn make_unique_keeps_the_intended_hp_and_a_first_stroke_paints_a_kind() {
    let mut desk = Desk::with_stronger_bat();
    desk.act(DialogAction::Accept).run(Command::MakeUnique).act(DialogAction::Accept);
    assert_eq!(desk.workspace.level().document().answer().finite(), Some(3));
    let mut desk = Desk::opening("p.json", PACK);
    desk.drag(Press::Use, &[(0, 0)]).assert_grid("[[-2,-2,0],[-4,-4,0]]");
}
