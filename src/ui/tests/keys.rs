use super::*;

impl User {
    /// Opens the sheet, and clicks the row that has this label.
    fn rebind(&mut self, row: &str) -> &mut Self {
        let (name, _) = row.rsplit_once(':').unwrap();
        self.press(Key::F1).write(name).click(row)
    }
}

#[test]
fn a_new_key_runs_the_command_and_is_shown_and_the_old_one_does_nothing() {
    let mut user = User::with("[[0,0]]");
    user.rebind("Toggle Wall: X").write("k").click("Close");
    user.write("x").assert_grid("[[0,0]]").write("k").assert_grid("[[null,0]]");
    user.rebind("Hint: H").press(Key::F7).press(Key::Escape);
    user.ctrl(Key::Num3).assert_shows("F7 gives a hint");
    user.rebind("Hint: F7").click("No Key").press(Key::Escape);
    assert!(user.painted().iter().all(|(text, ..)| !text.contains("gives a hint")));
    user.rebind("Open…: Ctrl+O").press(Key::F8).press(Key::Escape).click("File").assert_shows("F8");
}

#[test]
fn a_conflict_is_shown_before_it_is_taken_and_so_is_that_of_a_reset() {
    let mut user = User::with("[[0,0]]");
    user.rebind("Toggle Wall: X").write("e").assert_shows("E is the key of Tool: Eraser");
    user.press(Key::Escape).click("Toggle Wall: X").write("5").assert_shows("5 starts a number");
    user.write("e").press(Key::Enter).press(Key::Escape).write("e").assert_grid("[[null,0]]");

    user.rebind("Tool: Eraser: No key").click("Reset").assert_shows("E is the key of Toggle Wall");
    user.click("Cancel").click("Reset All").click("Reset").click("Close");
    user.write("e").assert_grid("[[null,0]]").write("x").assert_grid("[[0,0]]");
}

#[test]
fn the_clipboards_keys_can_be_changed_too() {
    let mut user = User::with("[[7,0]]");
    user.rebind("Toggle Wall: X").send([Event::Cut]).click("Take the Key").click("Close");
    user.send([Event::Cut]).assert_grid("[[null,0]]");
    user.rebind("Paste: Ctrl+V").press(Key::F7).click("Close");
    user.send([Event::Paste("[[1]]".into())]).assert_grid("[[null,0]]");
}

#[test]
fn the_sheet_opens_on_the_mode_that_is_showing() {
    let mut user = User::with(CLASSIC);
    for (mode, own, other) in [
        (Key::Num1, "Tool: Brush: B", "Hint: H"),
        (Key::Num2, "Quiz Me: Q", "Tool: Brush: B"),
        (Key::Num3, "Hint: H", "Quiz Me: Q"),
    ] {
        let sheet = &user.ctrl(mode).press(Key::F1).0;
        assert!(
            sheet.get_by_label(own).rect().bottom() < 500.0
                && sheet.query_by_label(other).is_none()
        );
        user.press(Key::Escape);
    }
}

#[test]
fn alt_alone_or_f10_reaches_the_menus_but_alt_with_a_key_does_not() {
    let is_in_menus = |user: &mut User| user.0.get_by_label("File").is_focused();
    let tap = [Event::ModifiersChanged(Modifiers::ALT), Event::ModifiersChanged(Modifiers::NONE)];
    let mut user = User::with(BLANK);
    assert!(!is_in_menus(user.send(key(Key::ArrowRight, Modifiers::ALT))));
    assert!(!is_in_menus(user.send([tap[0].clone(), Event::PointerGone, tap[1].clone()])));
    assert!(is_in_menus(user.send(tap.clone())));
    assert!(!is_in_menus(user.send(tap)));
    assert!(is_in_menus(user.click("Title").press(Key::F10)));
    user.press(Key::ArrowRight).press(Key::ArrowDown).assert_shows("Toggle Wall");
}

#[test]
fn digits_from_an_input_method_start_a_cells_edit() {
    let mut user = User::with("[[0,0,0]]");
    user.send([Event::Ime(egui::ImeEvent::Commit("ー１２".into()))]).press(Key::Tab);
    user.send([Event::Text("７".into())]).press(Key::Tab);
    user.send([Event::Text("-٤٩".into())]).press(Key::Enter).assert_grid("[[-12,7,-49]]");
}
