//! A maximum HP, and all that follows it.

use super::*;
use crate::editor::dialogs::Maximum;
use crate::solver::Blockade;

/// It needs 1 HP, 4 under a maximum of 6, and has no route under one of 3.
const WELL: &str = "[[0,9,-6],[-2,null,0],[0,0,-1]]";

impl Desk {
    fn with_two_wells() -> Self {
        let mut desk = Self::opening("a.json", WELL);
        desk.run(Command::DuplicateLevel);
        desk
    }

    fn propose(&mut self, hp: i64, is_for_pack: bool) -> &mut Self {
        self.run(Command::MaximumHp)
            .set(Field::Maximum(Maximum { hp: Hp::clamped(hp), is_for_pack }))
    }

    fn limit(&mut self, hp: i64, is_for_pack: bool) -> &mut Self {
        self.propose(hp, is_for_pack).act(DialogAction::Accept)
    }

    fn answers(&self) -> Vec<String> {
        let levels = self.workspace.file().levels().iter();
        levels.map(|level| level.document().answer().to_string()).collect()
    }
}

#[test]
fn a_levels_own_comes_before_the_packs_and_each_is_one_step_that_is_saved() {
    let mut desk = Desk::with_two_wells();
    assert_eq!(desk.limit(6, true).answers(), ["4", "4"]);
    assert_eq!(desk.limit(3, false).answers(), ["4", "∞"]);
    let Some(Dialog::Maximum(dialog)) = desk.propose(8, true).dialog() else { panic!() };
    let forecasts = dialog.forecasts.ready().unwrap().iter();
    assert_eq!(Vec::from_iter(forecasts.map(|it| it.after.to_string())), ["1", "∞"]);
    assert_eq!(desk.act(DialogAction::Accept).answers(), ["1", "∞"]);
    assert_eq!(desk.run(Command::Undo).run(Command::Save).answers(), ["4", "∞"]);
    assert_eq!(Desk::opening("b.json", &desk.text("a.json")).answers(), ["4", "∞"]);
    assert_eq!(desk.propose(3, false).act(DialogAction::Alternative).answers(), ["4", "4"]);
    assert_eq!(desk.run(Command::Undo).run(Command::Undo).run(Command::Undo).answers(), ["1", "1"]);
    assert!(!desk.run(Command::Save).text("a.json").contains("max_hp"));
}

#[test]
fn a_level_that_comes_back_by_undo_takes_the_packs_maximum_of_now() {
    let mut desk = Desk::with_two_wells();
    desk.limit(6, true).run(Command::DeleteLevel).limit(3, true).run(Command::Undo);
    assert_eq!(desk.run(Command::Undo).answers(), ["4", "4"]);
    assert_eq!(desk.run(Command::Undo).answers(), ["1", "1"]);
}

#[test]
fn edits_previews_and_new_levels_keep_to_it() {
    let mut desk = Desk::with(WELL);
    desk.limit(6, false).act(ToolAction::SetBrushValue(-3));
    desk.act(LevelAction::Hover(Some((Spot { row: 1, column: 0 }, Press::Use))));
    let analysis = desk.workspace.level().design().unwrap().analysis();
    assert!(matches!(analysis.what_if(), Status::Ready(Some(it)) if it.answer.to_string() == "5"));
    assert_eq!(desk.run(Command::Tune).tune(6, 0).answers(), ["6"]);
    desk.run(Command::Generate).act(DialogAction::Alternative).run(Command::AddLevel);
    assert_eq!(desk.answers(), ["6", "6", "1"]);
    assert!(
        desk.workspace
            .file()
            .levels()
            .iter()
            .all(|it| it.document().max_hp() == Some(Hp::clamped(6)))
    );
}

#[test]
fn with_no_route_it_names_the_least_maximum_and_refuses_to_export() {
    let mut desk = Desk::with_two_wells();
    let analysis = desk.limit(3, true).workspace.level().design().unwrap().analysis();
    assert!(
        matches!(analysis.blockade(), Some(Blockade::Maximum(it)) if it.least_max_hp.get() == 4)
    );
    assert_eq!(analysis.nearest_route().unwrap().to_string(), "DDRR");
    desk.run(Command::ExportPuzzle);
    let Some(Dialog::Puzzle(dialog)) = desk.dialog() else { panic!() };
    let problem = dialog.problem(desk.workspace.file()).unwrap();
    assert!(problem.starts_with("levels 1 and 2 can't be won") && !desk.can_accept(), "{problem}");
}

#[test]
fn inspect_sets_it_aside() {
    let mut desk = Desk::with(WELL);
    desk.limit(6, false).run(Command::Mode(ModeKind::Inspect));
    assert_eq!(desk.workspace.level().shown_table(), &crate::Table::new(&grid(WELL)));
    desk.act(Action::Paste("1 1 8\n4 inf 2\n2 2 2".into()));
    let (report, _) = desk.workspace.level().lesson().unwrap().check().unwrap();
    assert_eq!(report.first_wrong, None);
}

#[test]
fn play_wastes_healing_and_stars_belong_to_one_maximum() {
    let puzzle =
        |more: &str| format!(r#"{{"version": 3, "puzzle": true, {more} "dungeon": {WELL}}}"#);
    let mut desk = Desk::opening("a.json", &puzzle(""));
    assert_eq!(desk.walk("RRDD").stars(0), 3);
    assert_eq!(desk.open("b.json", &puzzle(r#""max_hp": 6, "start_hp": 50,"#)).stars(0), 0);
    let run = desk.walk("RR").workspace.level().game().unwrap().run();
    assert_eq!(Vec::from_iter(run.trail().iter().map(|stop| stop.hp)), [6, 6, 0]);
}

#[test]
fn a_save_names_the_new_format_and_a_csv_says_that_it_lacks_the_maximum() {
    let mut desk = Desk::opening("a.json", WELL);
    let notice = desk.limit(6, false).run(Command::Save).workspace.notice();
    assert!(matches!(notice, Some(Notice::Info(it)) if it.contains("version 3")), "{notice:?}");
    desk.will_pick("a.csv").run(Command::Export(crate::format::Format::Csv));
    desk.assert_warns("maximum of 6 HP is left out");
}

#[test]
fn a_level_that_comes_back_with_an_old_maximum_still_follows_the_packs() {
    let mut desk = Desk::with_two_wells();
    desk.limit(3, true).will_pick("level.json").run(Command::ExportLevel).limit(6, true);
    desk.run(Command::ReplaceLevel)
        .assert_warns("had a maximum of 3 HP, and the level keeps its 6");
    assert_eq!(desk.limit(8, true).answers(), ["1", "1"]);
}

#[test]
fn an_export_onto_a_map_says_that_the_map_keeps_its_maximum() {
    let mut desk = Desk::with(WELL);
    let export = Command::Export(crate::format::Format::Tmx);
    desk.limit(6, false).will_pick("a.tmx").run(export).run(Command::Undo).run(export);
    desk.assert_warns("keeps the maximum of 6 HP");
}
