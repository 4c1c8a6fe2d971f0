use super::*;
use crate::dungeon::{Cell, Region};
use crate::editor::Tool;
use crate::editor::tests::world::Machine;

#[test]
fn a_stroke_within_one_frame_has_its_first_cell_no_gaps_and_one_undo_step() {
    let mut user = User::with(BLANK);
    user.drag(&[(0, 0), (0, 3), (2, 3)])
        .assert_grid("[[-5,-5,-5,-5],[0,0,0,-5],[0,0,0,-5]]")
        .assert_shows("+10 last edit");
    user.ctrl(Key::Z).assert_grid(BLANK).send(key(Key::Z, Modifiers::COMMAND | Modifiers::SHIFT));
    user.assert_grid("[[-5,-5,-5,-5],[0,0,0,-5],[0,0,0,-5]]");
}

#[test]
fn the_frame_that_paints_shows_the_new_answer_and_escape_takes_it_back() {
    let mut user = User::with(CLASSIC);
    let start = user.at((0, 0));
    user.0.input_mut().events.extend([
        Event::PointerMoved(start),
        button(start, PointerButton::Primary, true, Modifiers::NONE),
    ]);
    user.0.step();
    user.assert_shows("One route survives with 10 HP")
        .press(Key::Escape)
        .hover((1, 1))
        .assert_grid(CLASSIC);
}

#[test]
fn each_tool_by_its_key() {
    let mut user = User::with(BLANK);
    user.write("r")
        .drag(&[(0, 0), (2, 3), (1, 1)])
        .assert_grid("[[-5,-5,0,0],[-5,-5,0,0],[0,0,0,0]]");
    user.write("a")
        .drag(&[(0, 1), (0, 2), (0, 1)])
        .assert_grid("[[-5,-10,-5,0],[-5,-5,0,0],[0,0,0,0]]");
    user.click("Swatch +3")
        .write("g")
        .drag(&[(2, 0)])
        .assert_grid("[[-5,-10,-5,3],[-5,-5,3,3],[3,3,3,3]]");
    user.write("e").drag(&[(2, 0), (2, 1)]).assert_grid("[[-5,-10,-5,3],[-5,-5,3,3],[0,0,3,3]]");
    user.write("i")
        .drag(&[(0, 1)])
        .write("l")
        .drag(&[(0, 0), (0, 3), (2, 2)])
        .assert_grid("[[-10,-10,-5,3],[-5,-10,3,3],[0,0,-10,3]]");
    user.write("m")
        .drag(&[(0, 0), (0, 1)])
        .drag(&[(0, 1), (2, 1)])
        .assert_grid("[[0,0,-5,3],[-5,-10,3,3],[-10,-10,-10,3]]");
    user.press(Key::Enter)
        .write("b]")
        .click("Swatch Wall")
        .drag(&[(0, 2)])
        .assert_grid("[[0,0,null,null],[-5,-10,null,null],[-10,-10,-10,3]]");
}

#[test]
fn modified_clicks_pick_move_the_cursor_and_join() {
    let mut user = User::with(CLASSIC);
    user.drag_with(PointerButton::Secondary, Modifiers::NONE, &[(2, 1)]);
    assert_eq!(user.workspace().tools().brush(&[]).cell, Cell::clamped(30));
    user.drag_with(PointerButton::Primary, Modifiers::ALT, &[(0, 2)]).drag_with(
        PointerButton::Primary,
        Modifiers::COMMAND,
        &[(1, 0)],
    );
    assert_eq!(user.assert_grid(CLASSIC).workspace().level().cursor(), Pos::new(1, 0));
    user.drag(&[(0, 0)])
        .drag_with(PointerButton::Primary, Modifiers::SHIFT, &[(2, 0)])
        .assert_grid("[[3,-3,3],[3,-10,1],[3,30,-5]]");
}

#[test]
fn the_keyboard_alone_edits_as_in_a_spreadsheet() {
    let mut user = User::with(BLANK);
    user.write("-12")
        .press(Key::Tab)
        .write("7")
        .press(Key::Enter)
        .press(Key::Enter)
        .press(Key::ArrowRight)
        .write("x");
    user.assert_grid("[[-12,7,0,0],[-5,null,0,0],[0,0,0,0]]");
    user.send(key(Key::ArrowLeft, Modifiers::SHIFT))
        .press(Key::Delete)
        .assert_grid("[[-12,7,0,0],[0,0,0,0],[0,0,0,0]]");
    user.press(Key::ArrowUp).press(Key::F2).write("0").press(Key::Enter);
    user.assert_grid("[[-12,70,0,0],[0,0,0,0],[0,0,0,0]]");
    assert_eq!(user.ctrl(Key::End).workspace().level().cursor(), Pos::new(2, 3));
    assert_eq!(user.press(Key::PageUp).press(Key::Home).workspace().level().cursor(), Pos::START);
    user.ctrl(Key::L).write("1").press(Key::Tab).write("2").press(Key::Enter);
    assert_eq!(user.workspace().level().cursor(), Pos::new(1, 2));
}

#[test]
fn typing_a_title_fires_no_shortcut_and_undoes_as_one_step() {
    let mut user = User::with(BLANK);
    user.click("Title").write("ex 1").write("p").assert_grid(BLANK);
    assert_eq!(
        (
            user.workspace().level().document().details().title.as_str(),
            user.workspace().tools().tool()
        ),
        ("ex 1p", crate::editor::Tool::Brush)
    );
    assert_eq!(user.ctrl(Key::Z).workspace().level().document().details().title, "");
}

#[test]
fn f6_takes_the_keyboard_to_the_controls_and_back() {
    let mut user = User::with(BLANK);
    assert!(user.press(Key::F6).0.get_by_label("File").is_focused());
    assert!(user.press(Key::Tab).0.get_by_label("Edit").is_focused());
    user.press(Key::F6).press(Key::Enter).assert_grid("[[-5,0,0,0],[0,0,0,0],[0,0,0,0]]");
}

#[test]
fn menus_and_their_submenus_work_from_the_keyboard() {
    let mut user = User::with(BLANK);
    user.press(Key::F6)
        .press(Key::Enter)
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::ArrowDown);
    user.press(Key::Enter)
        .press(Key::ArrowDown)
        .press(Key::ArrowUp)
        .press(Key::Enter)
        .assert_grid(CLASSIC);
    assert_eq!(user.press(Key::ArrowDown).workspace().level().cursor(), Pos::new(1, 0));
}

#[test]
fn the_panel_scrolls_to_the_control_that_has_the_keyboard() {
    let mut user = User::sized(grid(BLANK).into(), [900.0, 600.0]);
    user.0.get_by_role_and_label(egui::Role::CheckBox, "Puzzle").focus();
    let checkbox = user.settle().settle().0.get_by_role_and_label(egui::Role::CheckBox, "Puzzle");
    assert!(checkbox.rect().bottom() < 572.0);
}

#[test]
fn a_click_that_closes_a_menu_paints_nothing() {
    User::with(BLANK)
        .click("File")
        .drag(&[(2, 3)])
        .assert_grid(BLANK)
        .drag(&[(2, 3)])
        .assert_grid("[[0,0,0,0],[0,0,0,0],[0,0,0,-5]]");
}

#[test]
fn the_row_numbers_select_insert_and_paint_nothing() {
    let mut user = User::with(CLASSIC);
    user.click("The row numbers").assert_grid(CLASSIC);
    assert_eq!(
        user.workspace().level().selection(),
        Some(Region::spanning(Pos::new(1, 0), Pos::new(1, 2)))
    );
    user.0.get_by_label("The row numbers").click_secondary();
    user.settle()
        .click("Insert Row Above")
        .assert_grid("[[-2,-3,3],[0,0,0],[-5,-10,1],[10,30,-5]]");
}

#[test]
fn a_drag_or_a_shift_click_along_the_numbers_selects_a_range() {
    let mut user = User::with(BLANK);
    let ruler = user.0.get_by_label("The column numbers").rect().center().y;
    let [first, second, third, fourth] =
        [0, 1, 2, 3].map(|column| egui::pos2(user.at((0, column)).x, ruler));
    let primary = |at, pressed| button(at, PointerButton::Primary, pressed, Modifiers::NONE);
    user.send([Event::PointerMoved(second), primary(second, true)])
        .send([Event::PointerMoved(fourth), primary(fourth, false)]);
    assert_eq!(user.workspace().level().selection().map(Region::columns), Some(1..4));
    user.send([Event::PointerMoved(first), primary(first, true), primary(first, false)]);
    let shifted = |pressed| button(third, PointerButton::Primary, pressed, Modifiers::SHIFT);
    user.send([Event::PointerMoved(third), shifted(true), shifted(false)]);
    assert_eq!(user.workspace().level().selection().map(Region::columns), Some(0..3));
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_panning_paints_nothing() {
    let mut user = User::with(CLASSIC);
    let (fitted, pivot) = (user.at((0, 0)), user.at((2, 2)));
    user.hover((2, 2)).send([Event::Zoom(2.0)]);
    assert!(user.at((2, 2)).distance(pivot) <= 1.0 && user.at((0, 0)).distance(fitted) > 100.0);
    assert!(user.0.query_by_label("Minimap").is_some());
    let target = user.at((1, 1));
    user.drag_with(PointerButton::Middle, Modifiers::NONE, &[(2, 2), (1, 1)]).assert_grid(CLASSIC);
    assert!(
        user.at((2, 2)).distance(pivot) > 50.0
            && user.at((2, 2)).distance(target) < pivot.distance(target)
    );
    assert_eq!(user.ctrl(Key::Num0).at((0, 0)), fitted);
    assert!(user.0.query_by_label("Minimap").is_none());
}

#[test]
fn keys_go_to_the_field_that_was_clicked_and_its_warning_moves_nothing() {
    let mut user = User::sized(grid(CLASSIC).into(), [1280.0, 1000.0]);
    let size_button = user.0.get_by_role_and_label(egui::Role::Button, "Size").rect();
    user.click("Start HP").write("1").assert_shows("too low");
    assert_eq!(user.0.get_by_role_and_label(egui::Role::Button, "Size").rect(), size_button);
    let level = user.write("9").press(Key::Enter).assert_grid(CLASSIC).workspace().level();
    assert_eq!(level.document().details().start_hp.map(crate::Hp::get), Some(19));

    for length in [30_000, 200_000] {
        user.click("Notes").send([Event::Paste("word ".repeat(length / 5))]).write("7x");
        user.press(Key::Enter).assert_grid(CLASSIC);
    }
}

#[test]
fn a_mistyped_number_leaves_the_one_from_before_and_not_its_own_start() {
    let mut user = User::with(BLANK);
    for (field, right) in [("Start HP", "12"), ("Brush value", "−3"), ("Brush size", "2")] {
        for typed in [right, "4x", "7.5"] {
            user.click(field);
            for key in typed.chars() {
                user.write(&key.to_string());
            }
            user.press(Key::Enter);
        }
    }
    let start_hp = user.workspace().level().document().details().start_hp;
    assert_eq!(start_hp.map(crate::Hp::get), Some(12));
    assert_eq!(user.workspace().tools().size(), 2);
    assert_eq!(
        user.drag(&[(1, 1)]).workspace().grid().get(Pos::new(1, 1)),
        crate::Cell::new(-3).ok()
    );
}

#[test]
fn space_and_a_drag_pan_even_while_a_field_has_the_keyboard() {
    let mut user = User::with(BLANK);
    let [_, space, ..] = key(Key::Space, Modifiers::NONE);
    user.click("Brush value").send([space]).drag(&[(0, 0), (1, 1)]).assert_grid(BLANK);
}

#[test]
fn a_selection_dragged_past_the_edge_scrolls() {
    let blank = crate::Grid::filled(crate::Size::clamped(200, 4), Cell::ZERO);
    for offset in [0.0, -40.0] {
        let mut user = User::sized(blank.clone().into(), [1280.0, 800.0]);
        for _ in 0..12 {
            user.ctrl(Key::Equals);
        }
        // On the cells, or on the row numbers.
        let start = user.write("m").at((1, 0)) + egui::vec2(offset, 0.0);
        let below = egui::pos2(start.x + 50.0, 790.0);
        user.send([
            Event::PointerMoved(start),
            button(start, PointerButton::Primary, true, Modifiers::NONE),
        ]);
        let reach = |user: &mut User| user.workspace().level().selection().unwrap().last().row;
        let first = reach(user.send([Event::PointerMoved(below)]));
        user.0.run_steps(30);
        assert!(reach(&mut user) > first + 5, "{offset}");
    }
}

#[test]
fn keys_pressed_while_a_released_drag_is_worked_out_follow_it_unless_it_is_cancelled() {
    for (last, expected) in [(Key::Num8, "[[-5,-5],[0,0]]"), (Key::Escape, "[[0,0],[0,0]]")] {
        let machine = Machine::default();
        let mut user = User::on(machine.host(), grid("[[0,0],[0,0]]").into(), [1280.0, 800.0]);
        machine.make_everything_slow();
        user.0.run_steps(3);
        let (from, to) = (user.at((0, 0)), user.at((0, 1)));
        let click = |at, pressed| button(at, PointerButton::Primary, pressed, Modifiers::NONE);
        let moved = Event::PointerMoved;
        user.0.input_mut().events.extend([moved(from), click(from, true), moved(to)]);
        user.0.run_steps(3);
        user.assert_shows("Updating").0.input_mut().events.push(click(to, false));
        user.0.run_steps(3);
        machine.pass(1000);
        user.0.run_steps(3);
        let keys = [Key::M, last].into_iter().flat_map(|it| key(it, Modifiers::NONE));
        user.assert_shows("Cancel").0.input_mut().events.extend(keys);
        user.0.run_steps(6);
        for _ in 0..10 {
            machine.finish_threads();
            user.run_backlog();
        }
        let tool = user.assert_grid(expected).workspace().tools().tool();
        assert_eq!(tool == Tool::Select, last != Key::Escape);
    }
}
