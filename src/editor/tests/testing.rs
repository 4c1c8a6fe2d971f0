//! Test My Solution, with a real compiler.

use super::*;
use crate::lesson::Method;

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

fn verdict(workspace: &Workspace) -> Option<&crate::judge::Verdict> {
    match workspace.test_run()?.trial() {
        TestStatus::Done(result) => Some(result.as_ref().unwrap()),
        TestStatus::Running(_) => None,
    }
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

    std::fs::write(desk.path("mine.rs"), RIGHT).unwrap();
    desk.wait_until(|workspace| verdict(workspace).is_some_and(|it| it.failure.is_none()));
    assert_eq!(desk.tab_names().len(), 2);
    assert!(desk.run(Command::StopTesting).workspace.test_run().is_none());
}
