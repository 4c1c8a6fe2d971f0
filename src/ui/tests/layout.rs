use super::*;
use crate::dungeon::{Cell, Grid, Size};
use crate::editor::dialogs::Field;
use crate::editor::{Dialog, DialogAction};
use crate::lesson::Method;

/// Six-digit values and ten-digit required HP.
fn extreme() -> Dungeon {
    Grid::from_fn(Size::clamped(2, 8192), |_| Cell::clamped(-100_000)).into()
}

impl User {
    /// What scrolls may be cut above and below. Nothing may be cut at the sides, or overlap.
    #[track_caller]
    fn assert_tidy(&mut self, screen: &str) -> &mut Self {
        let (window, canvas) =
            (self.0.ctx.content_rect(), self.0.get_by_label_contains("Dungeon: ").rect());
        let is_under_dialog = self.workspace().is_modal();
        let mut texts = self.painted();
        texts.retain(|(_, rect, clip)| {
            clip.intersects(*rect) && (is_under_dialog || !canvas.intersects(*rect))
        });
        if is_under_dialog {
            let title = texts
                .iter()
                .rposition(|(text, ..)| text == screen)
                .unwrap_or_else(|| panic!("{screen} is not showing"));
            texts.drain(..title);
        }
        for (index, (text, rect, clip)) in texts.iter().enumerate() {
            let room = clip.intersect(window).expand(1.0).x_range();
            assert!(
                room.contains(rect.left()) && room.contains(rect.right()),
                "{screen}, {window}: {text} is cut"
            );
            let overlaps = |(_, other, other_clip): &&(String, egui::Rect, egui::Rect)| {
                rect.intersect(*clip)
                    .shrink(1.0)
                    .intersect(other.intersect(*other_clip).shrink(1.0))
                    .is_positive()
            };
            assert_eq!(
                texts[..index].iter().find(overlaps),
                None,
                "{screen}, {window}: under {text}"
            );
        }
        self
    }
}

#[test]
fn no_text_is_cut_or_overlaps_at_any_window_size() {
    // The first is the smallest window at an interface scale of 200%.
    for size in [[450.0, 300.0], [640.0, 400.0], [900.0, 600.0], [1280.0, 800.0], [3840.0, 2160.0]]
    {
        for dungeon in [crate::built_in::WELCOME.contents().levels()[0].clone(), extreme()] {
            let mut user = User::sized(dungeon, size);
            user.assert_tidy("Design")
                .write("-1")
                .press(Key::Enter)
                .ctrl(Key::A)
                .search("survival")
                .assert_tidy("Survival")
                .press(Key::Escape);
            for (pressed, title) in [
                (Key::R, "Resize"),
                (Key::T, "Fit to a route and an HP"),
                (Key::E, "Export as a puzzle"),
                (Key::W, "Save your changes?"),
            ] {
                user.ctrl(pressed).assert_tidy(title).press(Key::Escape);
            }
            user.press(Key::F1).assert_tidy("Keyboard shortcuts").press(Key::Escape);
            user.search("gallery").assert_tidy("Puzzles: 0 of 12 solved").press(Key::Escape);
            user.ctrl(Key::D).assert_tidy("A pack");
            for (command, title) in [
                ("overview", "Overview of the pack"),
                ("compare", "Compare"),
                ("replace value", "Replace a value"),
                ("new kind", "Add a kind"),
            ] {
                user.search(command).assert_tidy(title).press(Key::Escape);
            }
            // The strip of levels scrolls sideways.
            user.ctrl(Key::Z).ctrl(Key::Num3).settle().assert_tidy("Play");
        }
        let mut user = User::sized(
            Grid::from_fn(Size::clamped(1, 8192), |_| Cell::clamped(-100_000)).into(),
            size,
        );
        user.ctrl(Key::Num2).press(Key::End).assert_tidy("Inspect");
        let mut teacher = User::sized(grid("[[1,-3,3],[0,-2,0],[-3,-3,-3]]").into(), size);
        teacher
            .ctrl(Key::Num2)
            .search("method forward")
            .press(Key::F11)
            .press(Key::End)
            .assert_tidy("Forward (unsound), step 9");
        User::sized(grid(CLASSIC).into(), size).ctrl(Key::G).assert_tidy("Generate a dungeon");
    }
}

#[test]
fn every_scene_of_the_guided_lesson_and_every_method_fits_a_laptop() {
    let mut user = User::sized(grid(CLASSIC).into(), [1366.0, 700.0]);
    let is_whole = |user: &User, wanted: &str| {
        let mut texts = user.painted().into_iter();
        texts.any(|(text, rect, clip)| text == wanted && clip.contains_rect(rect))
    };
    user.ctrl(Key::Num2);
    for text in Method::ALL.map(Method::short_name).into_iter().chain(["Test My Solution…"]) {
        assert!(is_whole(&user, text), "{text}");
    }
    assert!(is_whole(&user, "Take the Guided Lesson"));
    user.click("Guided Lesson…");
    while let Some(Dialog::Tour(dialog)) = user.workspace().dialog() {
        let scene = dialog.tour.scene();
        assert!(is_whole(&user, scene.title) && is_whole(&user, &scene.point), "{}", scene.title);
        user.press(Key::Enter);
    }
    assert!(!is_whole(&user, "Take the Guided Lesson"));
}

#[test]
fn a_dialog_stays_put_when_a_warning_comes_and_is_centred_again_in_a_new_size_of_window() {
    let mut user = User::with(CLASSIC);
    let anchor = |user: &User| user.0.get_by_label("Bottom left").rect();
    let before = anchor(user.ctrl(Key::R));
    user.write("2").assert_shows("This cuts 3 cells");
    assert_eq!(anchor(&user), before);

    user.0.set_size(egui::vec2(1280.0, 1200.0));
    assert!(anchor(user.settle()).top() > before.top() + 150.0);
}

#[test]
fn a_dialog_that_outgrows_the_room_under_it_rises_no_further_than_it_must() {
    let mut user = User::sized(grid(CLASSIC).into(), [1280.0, 380.0]);
    user.ctrl(Key::R).write("2").assert_shows("This cuts 3 cells");
    let dialog = user.0.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
    assert_eq!(dialog.unwrap().bottom(), 372.0);
}

#[test]
fn go_to_cell_comes_close_enough_to_read_it() {
    let large = Grid::from_fn(Size::clamped(300, 300), |pos| Cell::clamped(-(pos.column as i64)));
    let mut user = User::sized(large.into(), [1366.0, 700.0]);
    user.ctrl(Key::L);
    let pos = Pos::new(150, 217);
    user.0.state_mut().workspace.apply(DialogAction::Set(Field::Pos(pos)));
    user.0.state_mut().workspace.apply(DialogAction::Accept);
    let required = user.settle().workspace().level().shown_table().required(pos).to_string();
    let center = user.at((150, 217));
    assert!(
        user.painted()
            .iter()
            .any(|(text, rect, _)| *text == required && rect.expand(8.0).contains(center))
    );
}
