use super::*;

/// Only RRDD wins the first level, and only DR the second.
pub const PACK: &str = r#"{"format": "dungeonlab", "version": 2, "puzzle": true, "levels": [
    {"dungeon": [[-2,-3,3],[-5,-10,1],[10,30,-5]]}, {"dungeon": [[0,-5],[-1,0]]}]}"#;
const PUZZLE: &str = r#"{"puzzle": true, "dungeon": [[0,-5],[-1,0]]}"#;

impl Desk {
    pub(super) fn walk(&mut self, moves: &str) -> &mut Self {
        for letter in moves.chars() {
            let by = if letter == 'R' { [0, 1] } else { [1, 0] };
            self.act(LevelAction::Arrow(Motion::By(by), ArrowMoves::Cursor));
        }
        self
    }

    pub(super) fn moves(&self) -> String {
        self.workspace.level().game().unwrap().saved().moves
    }
}

#[test]
fn a_run_outlasts_another_level_a_restart_a_change_of_mode_and_quitting() {
    let mut desk = Desk::opening("p.json", PACK);
    desk.walk("RR").run(Command::NextPuzzle).walk("D").act(FileAction::ShowLevel(0));
    assert_eq!(desk.moves(), "RR");
    assert_eq!(desk.run(Command::Restart).moves(), "");
    assert_eq!(desk.run(Command::Undo).moves(), "RR");
    desk.run(Command::Mode(ModeKind::Design)).act(DialogAction::Accept).run(Command::Playtest);
    assert_eq!(desk.walk("D").moves(), "RRD");
    let mut desk = desk.restarted();
    assert_eq!(desk.moves(), "RRD");
    assert_eq!(desk.act(FileAction::ShowLevel(1)).moves(), "D");
}

#[test]
fn help_costs_stars_and_the_best_result_stands() {
    let mut desk = Desk::opening("p.json", PACK);
    desk.run(Command::Hint).walk("RR").run(Command::MoveBack).walk("RDD");
    assert_eq!(desk.stars(0), 1);
    // Going back to the start is free, and what has been shown counts for good.
    desk.run(Command::Restart).walk("R").run(Command::MoveBack).walk("RRDD");
    assert_eq!(desk.stars(0), 2);
    desk.run(Command::MoveBack).walk("D").run(Command::Restart).run(Command::GiveUp).walk("RRDD");
    assert_eq!(desk.stars(0), 2);

    desk.run(Command::Mode(ModeKind::Design));
    assert!(desk.asked("See the solution?").contains("Design"));
    desk.act(DialogAction::Dismiss)
        .run(Command::GoOn)
        .walk("DR")
        .run(Command::Mode(ModeKind::Design));
    assert!(desk.dialog().is_none() && desk.workspace.level().mode_kind() == ModeKind::Design);
}

#[test]
fn giving_up_and_copying_the_route_earns_one_star_however_often_it_is_done() {
    let mut desk = Desk::opening("p.json", PACK);
    desk.run(Command::GiveUp).walk("R").run(Command::Restart).walk("RRDD");
    let mut desk = desk.restarted();
    assert_eq!(desk.run(Command::Restart).walk("RRDD").stars(0), 1);
}

#[test]
fn no_way_in_shows_a_puzzles_solution() {
    let is_hidden = |desk: &Desk| {
        desk.workspace.file().hides_solution() && desk.workspace.level().game().is_some()
    };
    for mode in ModeKind::ALL {
        let mut desk = Desk::with(CLASSIC);
        desk.run(Command::Mode(mode))
            .act(Action::Paste(PUZZLE.into()))
            .assert_grid("[[0,-5],[-1,0]]");
        assert!(is_hidden(&desk), "{mode:?}");
    }
    let mut desk = Desk::with(CLASSIC);
    std::fs::write(desk.path("p.json"), PUZZLE).unwrap();
    assert!(is_hidden(
        desk.act(Action::Open(Opening::Levels(desk.path("p.json"), desk.workspace.file().id())))
    ));
    let mut desk = Desk::with(CLASSIC);
    let pack_of_puzzle = format!(r#"{{"version": 2, "levels": [{PUZZLE}]}}"#);
    std::fs::write(desk.path("p.json"), pack_of_puzzle).unwrap();
    assert!(is_hidden(desk.will_pick("p.json").run(Command::ImportLevels)));
    assert!(is_hidden(Desk::new().run(Command::NewPuzzle(Difficulty::Hard))));
}

#[test]
fn stored_stars_and_runs_are_taken_up() {
    let folder = Arc::new(TempDir::new().unwrap());
    std::fs::create_dir(folder.path().join("settings")).unwrap();
    let stored = include_str!("../../../tests/fixtures/v2/settings.json");
    std::fs::write(folder.path().join("settings/settings.json"), stored).unwrap();
    let mut desk = Desk::in_folder(folder);
    assert_eq!(desk.act(Action::Open(Opening::Puzzle(1))).moves(), "DD");
    assert_eq!((desk.stars(0), desk.walk("RRDR").stars(1)), (2, 2));
}

#[test]
fn a_puzzle_with_new_cells_keeps_its_stars_and_not_its_run() {
    let mut desk = Desk::new();
    let run = serde_json::json!({ "moves": "RD" });
    let progress = serde_json::json!({
        "solved": ["04-the-toll", "08-fools-gold"],
        "stars": { "08-fools-gold": 3 },
        "attempts": (1..40).map(|hp| (format!("04-the-toll with {hp}"), &run)).collect::<Vec<_>>(),
    });
    std::fs::create_dir_all(desk.path("state")).unwrap();
    std::fs::write(desk.path("state/progress.json"), progress.to_string()).unwrap();
    desk.act(Action::WindowFocused).act(Opening::Puzzle(3));
    assert_eq!((desk.moves().as_str(), desk.stars(3), desk.stars(7)), ("", 1, 3));
    desk.walk("D");
    assert_eq!(desk.restarted().moves(), "D");
}

#[test]
fn a_new_puzzle_gives_way_to_the_next_until_something_is_done_with_it() {
    const EASY: Command = Command::NewPuzzle(Difficulty::Easy);
    let mut desk = Desk::opening("a.json", CLASSIC);
    let first = desk.run(EASY).workspace.file().id();
    desk.run(Command::PreviousTab).run(EASY).run(EASY);
    assert!(desk.tab_names().len() == 2 && desk.workspace.tabs().get(first).is_none());
    assert!(desk.workspace.file().hides_solution());

    let uses: [fn(&mut Desk) -> &mut Desk; 5] = [
        |desk| desk.walk("R"),
        |desk| desk.walk("R").run(Command::MoveBack),
        |desk| desk.walk("R").run(Command::Restart),
        |desk| desk.run(Command::Hint),
        |desk| desk.run(Command::Mode(ModeKind::Design)).act(DialogAction::Accept).enter("77"),
    ];
    for (index, make_use) in uses.into_iter().enumerate() {
        assert_eq!(make_use(&mut desk).run(EASY).tab_names().len(), 3 + index);
    }
}
