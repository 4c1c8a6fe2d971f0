//! Results, from a player's editor to a designer's.

use super::*;
use crate::format::results::Results;

const CAMPAIGN: &str = r#"{"format": "dungeonlab", "version": 2, "title": "Crypt", "levels": [
    {"dungeon": [[-2,-3,3],[-5,-10,1],[10,30,-5]]}, {"dungeon": [[0,-5],[-1,0]]}]}"#;

fn player() -> Desk {
    Desk::opening("p.json", &CAMPAIGN.replace("\"levels\"", "\"puzzle\": true, \"levels\""))
}

impl Desk {
    fn own_results(&mut self) -> Results {
        let Some(Dialog::Results(dialog)) = self.run(Command::SaveResults).dialog() else {
            panic!("nothing to save")
        };
        let results = dialog.results.clone();
        self.act(DialogAction::Dismiss);
        results
    }

    fn attempts(&self) -> Option<Vec<usize>> {
        let tallies = self.workspace.playtests().tallies(self.workspace.file())?;
        Some(tallies.iter().map(|tally| tally.attempts()).collect())
    }
}

#[test]
fn an_attempt_ends_with_a_win_a_loss_or_a_step_back_and_is_kept_once() {
    let mut desk = player();
    assert!(desk.walk("R").run(Command::SaveResults).dialog().is_none());
    let mut desk = desk.restarted();
    desk.run(Command::Restart)
        .walk("D")
        .run(Command::TryAgain)
        .run(Command::Undo)
        .run(Command::Restart);
    desk.walk("RRD").run(Command::MoveBack).run(Command::MoveBack).walk("RDD");
    assert_eq!(desk.restarted().own_results().levels[0].attempts, ["R", "D", "RRD", "RRDD"]);
}

#[test]
fn an_attempt_counts_once_in_a_pack_that_holds_its_level_twice() {
    let twins = CAMPAIGN.replace("[[-2,-3,3],[-5,-10,1],[10,30,-5]]", "[[0,-5],[-1,0]]");
    let mut desk = Desk::opening("p.json", &twins);
    desk.run(Command::Mode(ModeKind::Play)).walk("R");
    assert_eq!(desk.own_results().attempts(), 1);
}

#[test]
fn results_come_back_by_file_and_by_paste_and_stay_out_of_the_pack() {
    let (mut first, mut second) = (player(), player());
    first
        .walk("D")
        .will_pick("r.json")
        .run(Command::SaveResults)
        .answer([Field::Text("Ann".into())]);
    second.walk("D").run(Command::TryAgain).walk("RRDD").run(Command::GoOn).walk("DR");

    let mut designer = Desk::opening("c.json", CAMPAIGN);
    designer.act(Action::Drop(first.path("r.json"))).act(Action::Drop(first.path("r.json")));
    designer.run(Command::Mode(ModeKind::Inspect)).act(Action::Paste(second.own_results().text()));
    assert_eq!((designer.attempts(), designer.tab_names().len()), (Some(vec![3, 1]), 1));
    let turn = designer.workspace.shown_results().unwrap().wrong_turns().remove(0);
    assert_eq!((turn.fork, turn.into, turn.players), (Pos::START, Pos::new(1, 0), 2));
    assert!(!designer.workspace.file().looks_unsaved());
    assert!(
        !designer.will_pick("copy.json").run(Command::SaveAs).text("copy.json").contains("Ann")
    );

    let mut designer = designer.restarted();
    assert_eq!(designer.enter("-1").attempts(), Some(vec![0, 1]));
    assert_eq!(designer.run(Command::Undo).attempts(), Some(vec![3, 1]));
    designer.run(Command::RemoveResults).act(DialogAction::Accept);
    assert_eq!(designer.restarted().attempts(), None);
}

#[test]
fn results_for_a_pack_that_is_not_open_name_it_and_wait() {
    let results = player().walk("D").own_results().text();
    let mut designer = Desk::with("[[1,2]]");
    assert!(designer.act(Action::Paste(results)).asked("Open their puzzle?").contains("“Crypt”"));
    designer.act(DialogAction::Dismiss).assert_grid("[[1,2]]");
    assert_eq!(designer.open("c.json", CAMPAIGN).attempts(), Some(vec![1, 0]));
}

#[test]
fn results_give_no_puzzle_away_and_impossible_ones_are_not_kept() {
    let mut desk = player();
    let results = desk.walk("D").own_results().text();
    desk.act(Action::Paste(results.replace("\"D\"", "\"DDRR\"")));
    assert!(question(&desk.workspace).unwrap().text.contains("damaged"));
    assert_eq!(desk.act(DialogAction::Dismiss).attempts(), None);
    desk.act(Action::Paste(results));
    assert!(desk.workspace.shown_results().is_none() && desk.workspace.level().game().is_some());
}

#[test]
fn two_windows_keep_each_others_results() {
    let mut first = Desk::opening("c.json", CAMPAIGN);
    let mut second = Desk::in_folder(first.folder.clone());
    second.act(Action::Paste(player().walk("D").own_results().text()));
    first.act(Action::Paste(player().walk("RRDD").own_results().text()));
    assert_eq!(first.act(Action::WindowFocused).attempts(), Some(vec![2, 0]));
}

#[test]
fn results_past_the_limit_are_refused_once_and_whole() {
    let mut results = player().walk("D").own_results();
    let texts: Vec<_> = (0..2001)
        .map(|id| {
            results.id = id.to_string();
            results.text()
        })
        .collect();
    let mut designer = Desk::opening("c.json", CAMPAIGN);
    assert_eq!(designer.act(Action::Paste(texts.concat())).workspace.dialog_count(), 1);
    assert_eq!(designer.act(DialogAction::Dismiss).attempts(), None);
    designer.act(Action::Paste(texts[1..].concat())).act(Action::Paste(texts[1].clone()));
    assert_eq!((designer.workspace.dialog_count(), designer.attempts()), (0, Some(vec![2000, 0])));
}
