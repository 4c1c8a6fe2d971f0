use super::*;
use crate::dungeon::Size;
use crate::format::Format;

const PLAIN: &str = include_str!("../../../tests/cases/maps/no-hp-at-all.tmx");
const LAYERED: &str = include_str!("../../../tests/cases/maps/floor-and-traps.tmx");

impl Desk {
    fn give_tiles(&mut self, values: &[&str]) -> &mut Self {
        assert!(matches!(self.dialog(), Some(Dialog::Tiles(_))));
        self.answer(values.iter().enumerate().map(|(index, &text)| Field::Tile(index, text.into())))
    }
}

#[test]
fn values_given_to_tiles_last_through_a_reload_a_crash_and_a_save() {
    let mut desk = Desk::opening("m.tmx", PLAIN);
    assert!(!desk.can_accept());
    desk.give_tiles(&["0", "-5", "X"]).assert_grid("[[0,-5,-5],[null,0,-5],[null,null,0]]");

    let theirs =
        PLAIN.replace("3,3,1", "2,3,1").replace("</map>", "<objectgroup name=\"mine\"/></map>");
    std::fs::write(desk.path("m.tmx"), theirs).unwrap();
    desk.wait_until(|workspace| *workspace.grid() == grid("[[0,-5,-5],[null,0,-5],[-5,null,0]]"));
    desk.enter("-5");
    let mut desk = desk.restarted();
    desk.act(DialogAction::Accept).run(Command::Save);
    assert!(desk.text("m.tmx").contains("2,2,2,") && desk.text("m.tmx").contains("\"mine\""));

    let mut again = Desk::opening("m.tmx", &desk.text("m.tmx"));
    assert!(again.dialog().is_none());
    again.assert_grid("[[-5,-5,-5],[null,0,-5],[-5,null,0]]");
    again.run(Command::TileValues).give_tiles(&["1"]).run(Command::Save);
    Desk::opening("m.tmx", &again.text("m.tmx"))
        .assert_grid("[[-5,-5,-5],[null,1,-5],[-5,null,1]]");
}

#[test]
fn a_map_that_cannot_take_the_edit_is_replaced_only_when_the_user_says_so() {
    let mut desk = Desk::opening("m.tmx", LAYERED);
    desk.act(DialogAction::Accept).assert_grid("[[0,-20,-5],[-20,-5,-5],[-20,-20,0]]");
    desk.run(Command::Resize);
    desk.answer([Field::Size(Size::clamped(1, 2))]).run(Command::Save);
    assert!(desk.asked("Something in the file would be lost").contains("traps"));
    assert_eq!(desk.text("m.tmx"), LAYERED);
    desk.act(DialogAction::Alternative)
        .enter("3")
        .will_pick("m.tmx")
        .run(Command::Export(Format::Tmx));
    assert!(!desk.workspace.file().looks_unsaved());
    assert_eq!(
        &crate::format::read_file(desk.path("m.tmx")).unwrap()[0].dungeon.grid,
        desk.workspace.grid()
    );
}
