use super::*;
use crate::lesson::Method;
use crate::play::RunState;

const RIGHT: LevelAction = LevelAction::Arrow(Motion::By([0, 1]), ArrowMoves::Cursor);
const DOWN: LevelAction = LevelAction::Arrow(Motion::By([1, 0]), ArrowMoves::Cursor);

impl Desk {
    pub(super) fn lesson(&self) -> &Lesson {
        let Mode::Inspect(lesson) = self.workspace.level().mode() else { panic!("not in Inspect") };
        lesson
    }

    fn game(&self) -> &Game {
        let Mode::Play(game) = self.workspace.level().mode() else { panic!("not in Play") };
        game
    }

    pub(super) fn inspecting(json: &str) -> Self {
        let mut desk = Self::with(json);
        desk.run(Command::Mode(ModeKind::Inspect));
        desk
    }
}

#[test]
fn an_edit_restarts_the_lesson_on_the_new_dungeon() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.run(Command::Method(Method::Recursive)).run(Command::LastStep);
    assert_eq!(
        (desk.lesson().stepper().taken(), desk.lesson().stepper().answer().finite()),
        (19, Some(7))
    );
    assert_eq!(desk.enter("-12").lesson().stepper().taken(), 0);
    assert_eq!(desk.run(Command::LastStep).lesson().stepper().answer().finite(), Some(17));
}

#[test]
fn playing_a_lesson_follows_the_clock_and_stops_at_the_end() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.act(LessonAction::SetSpeed(2.0))
        .run(Command::PlayPause)
        .act(LessonAction::Elapse(1.25))
        .act(LessonAction::Elapse(0.25));
    assert_eq!(desk.lesson().stepper().taken(), 4);
    assert!(
        !desk.act(LessonAction::Elapse(60.0)).lesson().playback().is_playing()
            && desk.lesson().ending().is_some()
    );
}

#[test]
fn the_quiz_takes_answers_and_leaves_the_cells_alone() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.run(Command::ToggleQuiz).enter("6").enter("24");
    let feedback = desk.lesson().quiz().unwrap().feedback().unwrap();
    assert_eq!(
        feedback.text,
        "Not 24. With 24 HP he leaves with 54 and gets through, but that is more than he needs. \
         Try again."
    );
    desk.enter("25").assert_grid(CLASSIC);
    let quiz = desk.lesson().quiz().unwrap();
    assert_eq!(quiz.score(), (1, 2));
    let feedback = quiz.feedback().unwrap();
    assert!(!feedback.is_right && feedback.text.contains("max(1, 6 − 30) = 1"), "{feedback:?}");
}

#[test]
fn a_pasted_table_is_checked_and_the_cursor_goes_to_its_first_fault() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.act(Action::Paste("7 5 2\n6 12 5\n1 1 6\n".into())).assert_grid(CLASSIC);
    assert_eq!(
        (desk.lesson().check().map(|(report, _)| report.wrong), desk.workspace.level().cursor()),
        (Some(1), Pos::new(1, 1))
    );
}

#[test]
fn a_check_puts_the_quiz_aside_without_ending_it() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.run(Command::ToggleQuiz)
        .act(Action::Paste("7 5 2\n6 12 5\n1 1 6\n".into()))
        .run(Command::CloseCheck);
    assert_eq!(
        desk.enter("6").assert_grid(CLASSIC).lesson().quiz().map(|quiz| quiz.score().0),
        Some(1)
    );
}

#[test]
fn no_command_in_a_received_puzzle_changes_it_copies_from_it_or_leaves_it() {
    for command in Command::all().filter(|command| {
        !matches!(command, Command::Example(_) | Command::NewPuzzle(_) | Command::CloseTab)
    }) {
        let mut desk =
            Desk::opening("p.json", &format!(r#"{{"puzzle": true, "dungeon": {CLASSIC}}}"#));
        let puzzle = desk.workspace.file().id();
        desk.act(RIGHT).run(command).enter("5").act(Action::Paste("[[1]]".into()));
        desk.act(TabAction::Show(puzzle)).assert_grid(CLASSIC);
        assert_eq!(desk.workspace.level().mode_kind(), ModeKind::Play, "{command:?}");
        assert!(
            !desk
                .workspace
                .take_requests()
                .iter()
                .any(|request| matches!(request, WindowRequest::Copy(_))),
            "{command:?}"
        );
        assert!(!matches!(command, Command::Export(_)) || !desk.workspace.can_run(command));
    }
}

#[test]
fn a_built_in_puzzle_earns_three_stars_only_when_won_unaided() {
    for gives_up in [true, false] {
        let mut desk = Desk::new();
        desk.act(Action::Open(Opening::Puzzle(0)));
        if gives_up {
            desk.run(Command::GiveUp);
        }
        for direction in desk.workspace.level().document().table().route().unwrap().moves() {
            desk.act(if direction == crate::Direction::Right { RIGHT } else { DOWN });
        }
        assert_eq!(desk.game().run().state(desk.workspace.grid()), RunState::Won);
        assert_eq!(
            Desk::in_folder(desk.folder.clone())
                .workspace
                .player()
                .progress()
                .stars("01-first-steps"),
            if gives_up { 1 } else { 3 }
        );
        assert_eq!(desk.run(Command::NextPuzzle).workspace.file().level_index(), 1);
    }
}

#[test]
fn the_next_puzzle_skips_the_solved_and_goes_round() {
    let puzzles = built_in::PUZZLES.contents();
    let ids: Vec<_> = puzzles.levels().iter().map(|it| built_in::puzzle_id(&it.details)).collect();
    let next_after_solving = |solved: usize| {
        let mut desk = Desk::new();
        std::fs::create_dir_all(desk.path("state")).unwrap();
        let progress = serde_json::json!({ "solved": ids[..solved] });
        std::fs::write(desk.path("state/progress.json"), progress.to_string()).unwrap();
        desk.act(Action::WindowFocused).act(Opening::Puzzle(11));
        desk.workspace.player().next_puzzle(desk.workspace.file())
    };
    assert_eq!(next_after_solving(1), Some(1));
    assert_eq!(next_after_solving(11), None);
}

#[test]
fn a_dungeon_pasted_in_inspect_is_offered_and_an_example_opens_on_its_method() {
    let mut desk = Desk::inspecting(CLASSIC);
    for dungeon in ["[[1,-3,3],[0,-2,0],[-3,-3,-3]]", "[[0,-1]]"] {
        desk.act(Action::Paste(dungeon.into())).act(DialogAction::Accept).assert_grid(dungeon);
    }
    let mut desk = Desk::new();
    desk.run(Command::Example(2)).run(Command::Mode(ModeKind::Inspect));
    assert_eq!(desk.lesson().stepper().method(), crate::lesson::Method::Greedy);
}

#[test]
fn export_in_inspect_writes_the_step_on_show_or_every_step() {
    use crate::format::Format;
    let mut desk = Desk::inspecting(CLASSIC);
    desk.run(Command::StepForward).will_pick("a.svg").run(Command::Export(Format::Svg));
    assert!(desk.text("a.svg").contains(">6<") && !desk.text("a.svg").contains(">11<"));
    desk.will_pick("a.html").run(Command::ExportSlides);
    assert!(desk.text("a.html").contains("1 of 10"));
}
