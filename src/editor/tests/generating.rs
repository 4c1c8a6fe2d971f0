use super::*;
use crate::authoring::Recipe;
use crate::dungeon::Size;
use crate::editor::dialogs::GenerateDialog;
use crate::testing::{foresight_by_trying, surviving_routes};

const CAMPAIGN: &str = r#"{"format": "dungeonlab", "version": 2, "kinds": [
    {"name": "Ogre", "value": -9}, {"name": "Potion", "value": 6}, {"name": "Orc", "value": -5},
    {"name": "Rat", "value": -1}], "levels": [{"dungeon": [[0,-1,-5],[-9,6,-1],[-5,-1,0]]}]}"#;

impl Desk {
    fn generator(&self) -> &GenerateDialog {
        let Some(Dialog::Generate(dialog)) = self.dialog() else { panic!("nothing to generate") };
        dialog
    }
}

#[test]
fn generate_remembers_its_settings_and_moves_its_seed_on() {
    let mut desk = Desk::opening("a.json", CAMPAIGN);
    let recipe = Recipe {
        size: Size::clamped(5, 6),
        foresight: Some(3),
        deceptive: true,
        ..desk.run(Command::Generate).generator().recipe.clone()
    };
    let first = desk.answer([Field::Recipe(recipe.clone())]).workspace.grid().clone();
    let second = desk.run(Command::Generate).answer([]).workspace.grid().clone();
    assert!(first != second && second.size() == recipe.size);
    assert_eq!(foresight_by_trying(&second, 15, Hp::MAX), Some(3));

    let mut desk = Desk::in_folder(desk.run(Command::Save).folder.clone());
    assert_eq!(desk.run(Command::Generate).generator().recipe, Recipe { seed: 3, ..recipe });
}

#[test]
fn generate_draws_from_a_file_s_kinds_whatever_was_typed_for_another() {
    let mut desk = Desk::with(CLASSIC);
    desk.run(Command::Generate).answer([Field::Text("-7, -4, -2, 0, 3".into())]);
    assert_eq!(desk.run(Command::Generate).generator().values, "-7, -4, -2, 0, 3");
    desk.act(DialogAction::Dismiss).open("a.json", CAMPAIGN).run(Command::Generate);
    assert_eq!(desk.generator().values, "-9, -5, -1, 0, 6");
    desk.answer([Field::Text("-9, -5, -1, 6".into())]).run(Command::Generate);
    assert_eq!(desk.generator().values, "-9, -5, -1, 6");
}

#[test]
fn a_generated_level_is_meant_to_have_its_one_solution() {
    let mut desk = Desk::opening("a.json", CAMPAIGN);
    let intent = |desk: &Desk| desk.workspace.level().document().details().intent.clone();
    for fills_a_blank in [false, true] {
        if fills_a_blank {
            desk.run(Command::AddLevel);
        }
        let meant = intent(desk.run(Command::Generate).answer([])).unwrap();
        let grid = desk.workspace.grid();
        let route = crate::Route::from_moves(&meant.route, grid.size()).unwrap();
        assert_eq!(surviving_routes(grid, meant.hp.into()), [route.cells()]);
        assert_eq!((meant.hp.get(), meant.gap), (15, 1));
    }
    assert_eq!(intent(desk.run(Command::Undo)), None);
}

#[test]
fn generate_keeps_a_new_dungeon_out_of_the_built_in_puzzles() {
    let mut desk = Desk::new();
    desk.act(Action::Open(Opening::Puzzle(0))).run(Command::Mode(ModeKind::Design)).answer([]);
    assert!(desk.workspace.file().levels().len() > 1);
    desk.run(Command::Generate).answer([]);
    assert_eq!(desk.workspace.file().levels().len(), 1);
}
