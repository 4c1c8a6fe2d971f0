//! Test My Solution, with a real compiler.

use super::*;
use crate::lesson::Method;
use crate::trace::Error;

/// It walks forward with the best sum so far, which is a classic mistake.
const LARGEST_SUM: &str = "impl Solution {
    pub fn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 {
        let mut row = vec![(i32::MIN / 2, 0); d[0].len() + 1];
        row[1] = (0, 0);
        for cells in &d {
            for (j, cell) in cells.iter().enumerate() {
                let (sum, low) = row[j].max(row[j + 1]);
                row[j + 1] = (sum + cell, low.min(sum + cell));
            }
        }
        1 - row[d[0].len()].1
    }
}";

const RIGHT: &str = "impl Solution {
    pub fn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 {
        let n = d[0].len();
        let mut row = vec![i32::MAX; n + 1];
        row[n - 1] = 1;
        for cells in d.iter().rev() {
            for j in (0..n).rev() {
                row[j] = (row[j].min(row[j + 1]) - cells[j]).max(1);
            }
        }
        row[0]
    }
}";

/// Line 8 takes the worse exit.
const WORSE_EXIT: &str = "class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp = [[0] * n for _ in d]
        for i in reversed(range(m)):
            for j in reversed(range(n)):
                exits = [dp[r][c] for r, c in ((i + 1, j), (i, j + 1)) if r < m and c < n]
                dp[i][j] = max(1, max(exits, default=1) - d[i][j])
        return dp[0][0]
";

fn mended() -> String {
    WORSE_EXIT.replace("max(exits", "min(exits")
}

fn traced(workspace: &Workspace) -> Option<&Result<Replay, Error>> {
    workspace.tester().run()?.tracing_on(workspace.file())?.result()
}

impl Desk {
    fn testing(code: &str) -> Self {
        let mut desk = Self::inspecting(CLASSIC);
        std::fs::write(desk.path("mine.py"), code).unwrap();
        desk.will_pick("mine.py").run(Command::TestSolution);
        desk
    }

    /// The replay for the dungeon on show, once it has come.
    fn replay(&mut self) -> &Replay {
        self.wait_until(|workspace| traced(workspace).is_some());
        traced(&self.workspace).unwrap().as_ref().unwrap()
    }

    fn shows_failure(&self) -> bool {
        self.workspace.tester().run().unwrap().failure_on(self.workspace.file()).is_some()
    }
}

fn verdict(workspace: &Workspace) -> Option<&crate::judge::Verdict> {
    Some(workspace.tester().run()?.judging().result()?.as_ref().unwrap())
}

#[test]
fn a_wrong_solution_opens_the_dungeon_that_breaks_it_and_is_run_again_when_it_is_saved() {
    let mut desk = Desk::with(CLASSIC);
    std::fs::write(desk.path("mine.rs"), LARGEST_SUM).unwrap();
    desk.run(Command::Mode(ModeKind::Inspect)).will_pick("mine.rs").run(Command::TestSolution);
    desk.wait_until(|workspace| verdict(workspace).is_some());
    let failure = verdict(&desk.workspace).unwrap().failure.as_ref().unwrap();
    assert_eq!(desk.tab_names(), ["Untitled", "Test of mine.rs"]);
    assert_eq!(Some(failure.expected), crate::testing::min_hp_by_walking(desk.workspace.grid()));
    assert_eq!(desk.workspace.level().lesson().unwrap().stepper().method(), Method::LargestSum);
    desk.wait_until(|workspace| matches!(traced(workspace), Some(Err(Error::Language("Rust")))));

    std::fs::write(desk.path("mine.rs"), RIGHT).unwrap();
    desk.wait_until(|workspace| verdict(workspace).is_some_and(|it| it.failure.is_none()));
    assert_eq!(desk.tab_names().len(), 2);
    assert!(desk.run(Command::StopTesting).workspace.tester().run().is_none());
}

#[test]
fn a_failure_stops_on_its_first_wrong_write_and_the_lessons_keys_step_through_it() {
    let mut desk = Desk::testing(WORSE_EXIT);
    let replay = desk.replay();
    let (stop, length) = (replay.taken(), replay.trace().steps.len());
    assert_eq!(replay.step().unwrap().line, 8);
    assert!(replay.writes()[0].is_wrong);
    assert!(desk.workspace.own_code().is_some() && desk.shows_failure());

    assert_eq!(desk.run(Command::StepBack).replay().taken(), stop - 1);
    assert_eq!(desk.run(Command::LastStep).replay().taken(), length);
    assert_eq!(desk.run(Command::GoToMistake).replay().taken(), stop);
    desk.run(Command::FirstStep).run(Command::PlayPause).act(LessonAction::Elapse(600.0));
    assert_eq!(desk.replay().taken(), stop);
    assert!(!desk.replay().playback().is_playing());

    desk.run(Command::ShowLesson).run(Command::StepForward);
    assert!(desk.workspace.own_code().is_none());
    assert_eq!(desk.workspace.level().lesson().unwrap().target(), 1);
    assert_eq!(desk.run(Command::ShowMyCode).workspace.replay().unwrap().taken(), stop);
}

#[test]
fn the_trace_follows_the_dungeon_and_the_file_and_the_verdict_stays_with_its_dungeon() {
    let mut desk = Desk::testing(WORSE_EXIT);
    desk.replay();
    desk.workspace.apply(TabAction::ShowNeighbour(-1));
    assert!(desk.workspace.replay().is_none() && !desk.shows_failure());
    assert_eq!(desk.replay().trace().grid, grid(CLASSIC));
    assert_eq!(desk.enter("-4").replay().trace().expected, 9);
    assert!(!desk.replay().trace().is_right());

    assert!(desk.run(Command::ShowFailure).shows_failure());
    assert_eq!(desk.tab_names().len(), 2);
    desk.act(TabAction::ShowNeighbour(-1));
    std::fs::write(desk.path("mine.py"), mended()).unwrap();
    desk.wait_until(|workspace| verdict(workspace).is_some_and(|it| it.failure.is_none()));
    let trace = desk.replay().trace();
    assert!(trace.is_right() && trace.expected == 9 && trace.stop().is_none());
}

#[test]
fn tracing_can_be_cancelled_and_a_maximum_is_set_aside() {
    let mut desk =
        Desk::opening("capped.json", r#"{"version":3,"max_hp":8,"dungeon":[[-1,20,-15]]}"#);
    assert!(desk.workspace.level().document().max_hp().is_some());
    std::fs::write(desk.path("mine.py"), mended()).unwrap();
    desk.run(Command::Mode(ModeKind::Inspect)).will_pick("mine.py").run(Command::TestSolution);
    desk.wait_until(|workspace| verdict(workspace).is_some()).act(TestAction::CancelTrace);
    desk.wait_until(|workspace| traced(workspace).is_some());
    assert!(matches!(traced(&desk.workspace), Some(Err(Error::Cancelled(_)))));
    assert_eq!(desk.act(TestAction::TraceAgain).replay().trace().expected, 2);
}

#[test]
fn a_pasted_solution_is_run_only_once_that_is_agreed_to() {
    let numbered = |(line, code)| format!("{line:2}  {code}\n");
    let pasted: String = (1..).zip(WORSE_EXIT.lines()).map(numbered).collect();
    let mut desk = Desk::inspecting(CLASSIC);
    desk.act(Action::Paste(pasted.clone()));
    assert!(desk.asked("Run it as your solution?").contains("9 lines of Python"));
    assert!(desk.act(DialogAction::Dismiss).workspace.tester().run().is_none());

    let replay = desk.act(Action::Paste(pasted)).answer([]).replay();
    assert_eq!(replay.trace().source.text, WORSE_EXIT);
    assert_eq!(replay.step().unwrap().line, 8);
}

#[test]
fn a_folder_is_graded_in_groups_and_exported() {
    let mut desk = Desk::inspecting(CLASSIC);
    std::fs::create_dir(desk.path("class")).unwrap();
    for (name, code) in [("ann.py", WORSE_EXIT), ("bob.py", &mended()), ("cy.py", WORSE_EXIT)] {
        std::fs::write(desk.path("class").join(name), code).unwrap();
    }
    desk.will_pick("class").run(Command::TestFolder);
    assert!(desk.asked("Run them all?").contains("3 solutions"));
    assert!(desk.workspace.tester().grading().is_none());

    desk.answer([]).wait_until(|workspace| workspace.can_run(Command::ExportGrades));
    desk.will_pick("marks").run(Command::ExportGrades);
    assert!(matches!(desk.dialog(), Some(Dialog::Grades(_))));
    let csv = desk.text("marks.csv");
    let rows: Vec<Vec<_>> = csv.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let column = |index: usize| Vec::from_iter(rows.iter().map(|row| row[index].trim_matches('"')));
    assert_eq!(column(0), ["bob.py", "ann.py", "cy.py"]);
    assert_eq!(column(4), ["", "max for min", "max for min"]);
    assert_eq!(rows[0][1], rows[0][2]);
}

#[test]
fn a_wrong_answer_from_no_table_blames_no_line_and_can_be_stepped_through() {
    let mut desk = Desk::testing("def calculateMinimumHP(d):\n    hp = 1\n    return hp\n");
    assert!(desk.replay().trace().table.is_none());
    assert_eq!(desk.replay().mistake(), None);
    let first = desk.run(Command::FirstStep).run(Command::StepForward).replay().step();
    assert_eq!(first.unwrap().line, 2);
}
