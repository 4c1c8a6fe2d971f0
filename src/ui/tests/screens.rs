use super::*;
use crate::dungeon::{Details, Size};
use crate::testing::random_grid;

#[test]
fn hovering_shows_the_recurrence_and_what_a_click_would_do() {
    let mut user = User::with(CLASSIC);
    user.hover((0, 1))
        .assert_shows("max(1, min(2, 11) − (−3))")
        .assert_shows("7 → 8")
        .assert_shows("2 HP after (0, 1)")
        .assert_grid(CLASSIC);
    assert!(user.spoken().contains("cursor at (0, 0), value −2, required HP 7"));
}

#[test]
fn no_route_is_said_and_explained() {
    User::with("[[0,null],[null,0]]").assert_shows("No route").assert_shows("Clearing any one");
}

#[test]
fn a_size_past_the_limit_is_refused_and_a_cut_is_foretold() {
    let mut user = User::with(CLASSIC);
    user.ctrl(Key::R)
        .write("8193")
        .press(Key::Enter)
        .assert_shows("from 1 to 8,192")
        .assert_grid(CLASSIC);
    user.ctrl(Key::A)
        .write("2")
        .press(Key::Tab)
        .write("4")
        .assert_shows("This cuts 3 cells: 1 row at the bottom.");
    user.click("Bottom left").click("Resize").assert_grid("[[-5,-10,1,0],[10,30,-5,0]]");
}

#[test]
fn a_recipe_with_a_wrong_field_is_generated_by_neither_button() {
    let mut user = User::with(CLASSIC);
    let disabled = |user: &User| {
        ["Open in a New Tab", "Add as a Level"]
            .map(|label| user.0.get_by_label(label).accesskit_node().is_disabled())
    };
    assert_eq!(disabled(user.ctrl(Key::G)), [false, false]);
    assert_eq!(disabled(user.write("8193")), [true, true]);
}

#[test]
fn a_forecast_blames_a_change_only_for_an_intent_that_holds_now() {
    for (hp, warning) in [(7, "Breaks its intent"), (5, "Still broken")] {
        let intent = format!(r#"{{"route": "RRDD", "hp": {hp}}}"#);
        let file = format!(r#"{{"version": 3, "intent": {intent}, "dungeon": {CLASSIC}}}"#);
        let dungeon = crate::format::read(file.as_bytes()).unwrap().swap_remove(0).dungeon;
        let mut user = User::sized(dungeon, [1280.0, 800.0]);
        user.search("maximum hp").write("4").assert_shows(warning);
    }
}

#[test]
fn the_search_runs_a_command_whose_dialog_then_takes_the_keys() {
    let mut user = User::with(CLASSIC);
    user.search("tune").write("20").press(Key::Enter).assert_shows("+13 last edit");
    assert!(user.workspace().dialog().is_none());
}

#[test]
fn closing_the_window_asks_about_unsaved_work() {
    let mut user = User::with(BLANK);
    user.drag(&[(0, 0)]);
    user.0
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    user.0.step();
    assert!(
        user.0.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose)
    );
    user.settle().assert_shows("Save your changes?");
}

#[test]
fn the_key_that_quits_asks_about_unsaved_work() {
    let mut user = User::with(BLANK);
    user.drag(&[(0, 0)]);
    user.ctrl(Key::Q).assert_shows("Save your changes?").click("Cancel");
    user.press(Key::F6).ctrl(Key::Q).assert_shows("Save your changes?");
}

#[test]
fn inspect_steps_by_keys_and_labels_forward_as_unsound() {
    let mut user = User::with("[[1,-3,3],[0,-2,0],[-3,-3,-3]]");
    user.ctrl(Key::Num2)
        .write("..")
        .assert_shows("Step 2 of 9")
        .write(",")
        .assert_shows("needs max(1, 1 − (−3)) = 4");
    user.click("Forward (unsound)").press(Key::End).assert_shows("It answers 5, but 3 is enough");
    user.send([Event::Paste("3 4 1\n6 6 4\n10 8 4".into())])
        .assert_shows("The first wrong cell is (2, 1)");
}

#[test]
fn a_pasted_solution_is_run_once_that_is_agreed_and_shown_at_its_mistake() {
    let code = include_str!("../../../tests/cases/buggy/zero-off-the-grid.py");
    let mut user = User::sized(grid(CLASSIC).into(), [1366.0, 768.0]);
    user.ctrl(Key::Num2).send([Event::Paste(code.into())]);
    assert!(user.workspace().tester().run().is_none());
    user.click("Run");
    wait_until(|| user.settle().workspace().replay().is_some());
    user.settle()
        .assert_shows("Off the grid it finds the 0 from line 8")
        .assert_shows("return max(1, best - dungeon[r][c])")
        .assert_shows("best = 0")
        .assert_shows("Should be");
    assert!(!user.spoken().contains("after = min("), "the reference solution is on show");
}

#[test]
fn the_quiz_keeps_its_answer_off_the_screen() {
    for method in ["table", "rolling", "padded", "memo"] {
        let mut user = User::with("[[0,0],[0,-776]]");
        user.ctrl(Key::Num2)
            .search(&format!("method {method}"))
            .write("q")
            .assert_shows("What HP does he need");
        let field = user.0.get_by_label_contains("Dungeon: cursor").rect();
        assert!(
            !user
                .painted()
                .iter()
                .any(|(text, rect, _)| text.contains("777") && rect.left() > field.left()),
            "{method}"
        );
        user.write("777").press(Key::Enter).assert_shows("Right.");
    }
}

#[test]
fn play_gives_nothing_away_until_asked() {
    // The required HP are 1778, 778, 1001 and 1, and none of them is a cell's value.
    let details =
        Details { puzzle: true, start_hp: Some(crate::Hp::clamped(1790)), ..Details::default() };
    let mut user =
        User::sized(Dungeon::new(grid("[[-1000,-777],[-1000,0]]"), details), [1280.0, 800.0]);
    user.hover((0, 1));
    let shown = format!(
        "{} {:?}",
        user.spoken(),
        user.painted().into_iter().map(|(text, ..)| text).collect::<Vec<_>>()
    );
    assert!(
        ["778", "1001", "equired", "max("].iter().all(|secret| !shown.contains(secret)),
        "{shown}"
    );
    user.ctrl(Key::Num1);
    user.assert_shows("See the solution?").assert_shows("Open in Design");
    assert_eq!(user.workspace().dialog_count(), 1);
    user.press(Key::Escape).press(Key::ArrowDown).assert_shows("has fallen at (1, 0)");
    user.click("Show Where It Went Wrong")
        .assert_shows("doomed by move 1")
        .press(Key::ArrowUp)
        .write("h")
        .assert_shows("safe to go right");
    user.drag(&[(0, 1)]).press(Key::ArrowDown).assert_shows("You won!");
}

#[test]
fn a_playtest_follows_the_knight_and_returns_to_the_same_view() {
    let mut user =
        User::sized(random_grid(Size::clamped(60, 60), (0, 3), 0, 1).into(), [1280.0, 800.0]);
    let before = user.ctrl(Key::Equals).at((30, 30));
    user.write("p").send((0..40).flat_map(|_| key(Key::ArrowDown, Modifiers::NONE)));
    assert!(
        user.0.get_by_label_contains("the knight is at (40, 0)").rect().contains(user.at((40, 0)))
    );
    assert_eq!(user.press(Key::Escape).at((30, 30)), before);
}

#[test]
fn the_minimap_never_covers_the_knight() {
    let mut user =
        User::sized(random_grid(Size::clamped(40, 40), (0, 3), 0, 1).into(), [1280.0, 800.0]);
    user.write("p");
    for column in 1..40 {
        let knight = user.press(Key::ArrowRight).at((0, column));
        assert!(!user.0.get_by_label("Minimap").rect().expand(32.0).contains(knight), "{column}");
    }
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut user = User::with(CLASSIC);
    for mode in [Key::Num1, Key::Num2, Key::Num3] {
        user.ctrl(mode).hover((1, 1)).0.run_steps(12);
        assert_eq!(
            user.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
            std::time::Duration::MAX,
            "{mode:?}"
        );
    }
}

#[test]
fn a_dropped_file_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let (mut user, map) =
        (User::with(BLANK), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/tiled/ext_tsx.tmx"));
    user.0.input_mut().dropped_files.push(Arc::new(Dropped(map.into())));
    let Dungeon { grid, details } = user.settle().workspace().level().document().dungeon();
    let opened = Dungeon::new(grid.without_tiles(), details);
    assert_eq!(opened, crate::format::read_file(map).unwrap()[0].dungeon);
}

#[test]
fn tabs_appear_with_a_second_file_and_keep_their_views() {
    let mut user = User::with(CLASSIC);
    assert!(user.0.query_by_role(egui::Role::Tab).is_none());
    let zoomed = user.ctrl(Key::Equals).ctrl(Key::N).press(Key::Enter).click("Untitled").at((0, 0));
    user.assert_grid(CLASSIC).ctrl(Key::Tab).ctrl(Key::Minus).drag(&[(0, 0)]);
    assert_eq!(user.send(key(Key::Tab, Modifiers::COMMAND | Modifiers::SHIFT)).at((0, 0)), zoomed);
    assert!(user.workspace().level().display().viewpoint.is_some());
    user.click("Close Untitled 2").assert_shows("Untitled 2 has changes").click("Don't Save");
    assert!(user.assert_grid(CLASSIC).0.query_by_role(egui::Role::Tab).is_none());
}

#[test]
fn the_alternatives_are_told_and_a_position_is_a_link() {
    let mut user = User::with(CLASSIC);
    let cell = user.assert_shows("Runner-up: 8 HP, a gap of 1").at((1, 1));
    user.click("Margin")
        .hover((1, 1))
        .assert_shows("needs 9 more healing")
        .assert_shows("needs 16 HP");
    assert_eq!(user.at((1, 1)), cell);
    user.search("view runner-up").assert_shows("Runner-up: 8").click("Go to (2, 2)");
    assert_eq!(user.workspace().level().cursor(), Pos::new(2, 2));
}

#[test]
fn tuning_says_first_what_else_it_would_do() {
    let mut user = User::with("[[0,5,-8],[-4,null,0],[0,0,0]]");
    user.ctrl(Key::T).write("13").click("Scale all damage").assert_shows("This changes the route");
}
