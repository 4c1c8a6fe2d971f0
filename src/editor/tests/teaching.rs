//! Inspect's answers to "why?", its quiz on cells, and the guided lesson.

use super::*;
use crate::lesson::Method;
use crate::lesson::tour::Tour;

const INSPECT: Command = Command::Mode(ModeKind::Inspect);

#[test]
fn inspect_starts_without_walls_unless_the_dungeon_is_the_users_own() {
    let mut desk = Desk::new();
    assert!(!desk.run(INSPECT).workspace.grid().has_walls());
    assert_eq!((desk.tab_names().len(), desk.lesson().stepper().taken()), (1, 0));
    let answer = desk.workspace.level().document().answer();
    for method in Method::ALL {
        let outcome = desk.lesson().outcome(method).unwrap().unwrap();
        assert_eq!(outcome.answer == answer, method.is_sound(), "{method:?}");
    }
    assert!(Desk::new().enter("5").run(INSPECT).workspace.grid().has_walls());
}

#[test]
fn a_change_of_mode_keeps_the_method_and_the_step() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.run(Command::Method(Method::Pairs)).act(LessonAction::GoTo(4));
    let stepper = desk.run(Command::Mode(ModeKind::Play)).run(INSPECT).lesson().stepper();
    assert_eq!((stepper.method(), stepper.taken()), (Method::Pairs, 4));
}

#[test]
fn a_click_on_a_finished_table_asks_why_and_leads_to_the_step_that_wrote_the_cell() {
    let mut desk = Desk::inspecting(CLASSIC);
    assert!(!desk.click(1, 1).workspace.is_asking_why());
    assert!(desk.run(Command::LastStep).click(1, 1).assert_grid(CLASSIC).workspace.is_asking_why());
    for method in [Method::Table, Method::Memo, Method::Pairs] {
        desk.run(Command::Method(method)).run(Command::GoToStepOfCell);
        assert_eq!(desk.lesson().stepper().last().unwrap().pos, Pos::new(1, 1));
        assert!(!desk.workspace.is_asking_why());
    }
    desk.run(Command::Method(Method::Greedy)).run(Command::GoToStepOfCell).assert_warns("(1, 1)");
}

#[test]
fn the_quiz_asks_which_cells_are_read_and_shows_none_until_it_is_picked() {
    let mut desk = Desk::inspecting(CLASSIC);
    desk.act(LessonAction::GoTo(5)).run(Command::ToggleQuiz);
    desk.run(Command::QuizTopic(Topic::CellsRead));
    assert_eq!(desk.lesson().question().unwrap().pos, Pos::new(1, 1));
    assert_eq!(desk.lesson().markings(), [crate::lesson::Marking::Highlight(Pos::new(1, 1))]);
    assert!(!desk.workspace.can_run(Command::Pane(Pane::Why)));
    let feedback = desk.click(0, 1).lesson().quiz().unwrap().feedback().unwrap();
    assert!(feedback.text.starts_with("He can't move from (1, 1) to (0, 1)"), "{feedback:?}");
    assert_eq!(desk.click(1, 2).lesson().picked(), Some(&[Pos::new(1, 2)][..]));
    desk.click(2, 1).click(2, 0).click(1, 1);
    assert_eq!(desk.lesson().quiz().unwrap().score(), (1, 2));
}

#[test]
fn the_guided_lesson_is_offered_until_it_is_taken_and_leaves_the_tabs_alone() {
    let mut desk = Desk::inspecting(CLASSIC);
    assert!(!desk.workspace.settings().knows_tour);
    desk.run(Command::Tour).will_pick("a").run(Command::ExportTour);
    assert!(desk.text("a.html").contains(&format!("1 of {}", Tour::LENGTH)));
    for _ in 0..Tour::LENGTH {
        assert!(matches!(desk.dialog(), Some(Dialog::Tour(_))));
        desk.act(DialogAction::Accept);
    }
    assert!(desk.assert_grid(CLASSIC).dialog().is_none());
    assert!(desk.restarted().workspace.settings().knows_tour);
}

#[test]
fn the_window_refuses_slides_whose_numbers_could_not_be_read() {
    let mut desk = Desk::inspecting(&format!("[{:?}]", [0; 17]));
    assert!(desk.run(Command::ExportSlides).asked("Too large for a slide").contains("16 × 16"));
}
