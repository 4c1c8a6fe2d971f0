use proptest::prelude::*;

use super::check::{TableReport, fitting};
use super::mistake::Mistake;
use super::*;
use crate::dungeon::Cell;
use crate::dungeon::Size;
use crate::format::text::table_sheets;
use crate::progress::Progress;
use crate::solver::Table;
use crate::testing::*;

const TRAP: &str = "[[1,-3,3],[0,-2,0],[-3,-3,-3]]";
const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

fn run(method: Method, grid: &Grid) -> Result<Outcome, TooLong> {
    method.run(grid, &Progress::default()).unwrap()
}

fn finished(method: Method, grid: &Grid) -> Stepper {
    let mut stepper = Stepper::new(method, grid);
    stepper.seek(u64::MAX, u64::MAX);
    stepper
}

fn visible_state(stepper: &Stepper, size: Size) -> impl PartialEq + std::fmt::Debug + use<> {
    let with_border = Size::clamped(size.rows() + 1, size.columns() + 1);
    let marks: Vec<_> = with_border.region().positions().map(|pos| stepper.mark(pos)).collect();
    (stepper.taken(), stepper.last().copied(), stepper.stack(), stepper.answer(), marks)
}

#[test]
fn answers_and_steps_on_the_example_that_defeats_forward() {
    let outcomes = Method::ALL.map(|method| run(method, &grid(TRAP)).unwrap());
    assert_eq!(
        outcomes.map(|outcome| outcome.answer.finite().unwrap()),
        [3, 3, 3, 3, 3, 3, 3, 3, 3, 5, 5, 3]
    );
    let [backtrack, pruned, _, _, rest @ ..] = outcomes.map(|outcome| outcome.steps);
    assert_eq!((backtrack, rest), (19, [19, 9, 9, 9, 9, 9, 5, 9]));
    assert!(pruned <= 19);
}

#[test]
fn forward_names_the_pair_that_would_have_won() {
    let regret = finished(Method::Forward, &grid(TRAP)).regret(&Table::new(&grid(TRAP))).unwrap();
    assert_eq!(
        (regret.pos, regret.kept, regret.dropped),
        (Pos::new(1, 2), Pair { needed: 2, sum: -1 }, Pair { needed: 3, sum: 1 })
    );
    assert_eq!(regret.winning_route.to_string(), "RRDD");
}

#[test]
fn the_table_method_does_its_base_cases_first() {
    let mut stepper = Stepper::new(Method::Table, &grid(CLASSIC));
    let order = (1..=9).map(|step| {
        stepper.seek(step, 1);
        stepper.last().map(|step| (step.pos.row, step.pos.column)).unwrap()
    });
    assert_eq!(
        order.collect::<Vec<_>>(),
        [(2, 2), (2, 1), (2, 0), (1, 2), (0, 2), (1, 1), (1, 0), (0, 1), (0, 0)]
    );
    let sentence = stepper.last().unwrap().sentence(Method::Table, Size::clamped(3, 3));
    assert_eq!(sentence, "(0, 0) needs max(1, min(5, 6) − (−2)) = 7.");
}

#[test]
fn no_method_overflows_the_stack_on_the_longest_column() {
    let column = Grid::filled(Size::clamped(8192, 1), Cell::clamped(-100_000));
    for method in Method::ALL {
        assert_eq!(run(method, &column).unwrap().answer.finite(), Some(819_200_001));
    }
}

#[test]
fn an_endless_search_is_refused_but_can_be_stepped() {
    let large = Grid::filled(Size::clamped(40, 40), Cell::ZERO);
    for method in [Method::Backtrack, Method::Recursive] {
        assert!(run(method, &large).is_err());
        let mut stepper = Stepper::new(method, &large);
        stepper.seek(500, u64::MAX);
        assert_eq!((stepper.taken(), stepper.is_finished()), (500, false));
    }
}

#[test]
fn stepping_back_from_a_bookmark_gives_the_same_state() {
    let dungeon = random_grid(Size::clamped(12, 12), (-9, 9), 0, 1);
    let [mut direct, mut returned] = [(); 2].map(|()| Stepper::new(Method::Backtrack, &dungeon));
    direct.seek(299_990, u64::MAX);
    returned.seek(300_000, u64::MAX);
    returned.seek(299_990, 100_000);
    assert_eq!(visible_state(&returned, dungeon.size()), visible_state(&direct, dungeon.size()));
}

fn check(dungeon: &str, text: &str) -> TableReport {
    let dungeon = grid(dungeon);
    let sheet =
        fitting(dungeon.size(), table_sheets(text.as_bytes(), &Progress::default()).unwrap())
            .unwrap()
            .remove(0);
    TableReport::new(&dungeon, &Table::new(&dungeon), sheet)
}

#[test]
fn right_tables_pass_however_they_are_printed() {
    for text in [
        "7 5 2\n6 11 5\n1 1 6",
        "[7, 5, 2, inf]\n[6, 11, 5, inf]\n[1, 1, 6, 1]\n[inf, inf, 1, inf]",
        "{{7,5,2,2147483647},{6,11,5,2147483647},{1,1,6,1},{2147483647,2147483647,1,\
         9223372036854775807}}",
        "[[7.0, 5.0, 2.0, float('inf')], [6, 11, 5, 1e18], [1, 1, 6, 1], [1e9, 1e9, 1, 1e9]]",
        "0 [7, 5, 2]\r1 [6, 11, 5]\r2 [1, 1, 6]",
        "\t0\t1\t2\n0\t7\t5\t2\n1\t6\t11\t5\n2\t1\t1\t6",
        "answer: 7\n\n7\t5\t2\n6\t11\t5\n1\t1\t6",
    ] {
        assert_eq!(check(CLASSIC, text).first_wrong, None, "{text}");
    }
    assert_eq!(
        check("[[-100000,null],[-100000,-5]]", "200006 1000000000\n100006 6").first_wrong,
        None
    );
    assert_eq!(
        check("[[-100000,null],[-100000,-5]]", "200006 100007\n100006 6").first_wrong,
        Some(Pos::new(0, 1))
    );
}

#[test]
fn wrong_tables_are_traced_to_their_first_cell_and_their_cause() {
    for (text, first, mistake) in [
        ("[[7,5,2],[6,12,5],[1,1,6]]", (1, 1), None),
        ("[[-27,-11,2],[-29,-14,5],[-34,-24,6]]", (2, 1), Some(Mistake::NoFloor)),
        ("[[22,18,2],[20,15,5],[1,1,6]]", (1, 1), Some(Mistake::MaxForMin)),
        ("[[7,5,2],[5,10,5],[0,0,6]]", (2, 1), Some(Mistake::FloorAtZero)),
        ("[[6,4,1],[5,11,4],[0,0,5]]", (1, 1), None),
    ] {
        let report = check(CLASSIC, text);
        assert_eq!(
            (report.first_wrong, report.mistake),
            (Some(Pos::new(first.0, first.1)), mistake),
            "{text}"
        );
    }
}

#[test]
fn tables_in_other_conventions_are_right_and_wrong_ones_are_named() {
    let sample = |name: &str| {
        let path = format!("{}/tests/cases/tables/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        check(CLASSIC, &std::fs::read_to_string(path).unwrap())
    };
    for (name, remark) in [
        ("floor-at-zero", "one less"),
        ("negative", "1 minus the HP"),
        ("console-table", "1 minus the HP"),
        ("bottom-row-first", "bottom row"),
        ("on-leaving", "leaving"),
        ("numbered-rows", ""),
        ("memo-dict", ""),
    ] {
        let report = sample(name);
        assert_eq!(report.wrong, 0, "{name}");
        assert!(report.diagnosis().unwrap_or_default().contains(remark), "{name}");
    }
    assert_eq!(sample("forward").mistake, Some(Mistake::Forward));
    assert_eq!(sample("rolling-sentinel").mistake, Some(Mistake::ReusedSentinel));
    assert_eq!(check("[[-1,-2,-3],[-4,-5,-6]]", "13 16\n12 12\n10 7").wrong, 0);
    assert!(sample("rolling-sentinel").diagnosis().unwrap().contains("from a border left at 0"));
    let overflow = check("[[-1,-2,-3],[-4,-5,-6]]", "2 3 1\n1 1 7");
    assert_eq!(overflow.mistake, Some(Mistake::SentinelOverflow));
    // Shared rows give this table, and a reused sentinel does too.
    assert_eq!(check("[[0],[-1]]", "1\n2").mistake, None);
    assert!(check(CLASSIC, "50 48 51\n45 38 52\n55 85 80").diagnosis().unwrap().contains("judge"));
    for (dungeon, table) in
        [("[[-1,-2]]", "4\n\n4 3\n"), ("[[-1],[-2]]", "4\n\n4\n3\n"), ("[[-1]]", "2\n\n2\n")]
    {
        assert_eq!(check(dungeon, table).wrong, 0, "{dungeon}");
    }
}

#[test]
fn the_call_tree_counts_repeated_and_cached_calls() {
    let counts =
        |method| finished(method, &grid(CLASSIC)).call_tree().map(|it| (it.calls, it.again));
    assert_eq!([Method::Recursive, Method::Memo].map(counts), [Some((19, 10)), Some((13, 4))]);
}

#[test]
fn every_step_lights_a_line_in_every_language() {
    for (method, language) in
        Method::ALL.into_iter().flat_map(|it| listing::Language::ALL.map(|language| (it, language)))
    {
        let mut stepper = Stepper::new(method, &grid(TRAP));
        while !stepper.is_finished() {
            stepper.seek(stepper.taken() + 1, 1);
            let lit = listing::lines(method, language, stepper.last(), Size::clamped(3, 3))
                .filter(|line| line.is_lit);
            let step = stepper.last().unwrap();
            let has_hit = step.reads().iter().any(|&(_, was_cached)| was_cached);
            let ends_guess = method == Method::BinarySearch && step.pos == Pos::new(2, 2);
            assert_eq!(
                lit.count(),
                1 + usize::from(has_hit || ends_guess),
                "{method:?} in {language:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_sound_methods_agree_with_the_solver(dungeon in grids(5, 6)) {
        let table = Table::new(&dungeon);
        for method in Method::ALL {
            let (outcome, stepper) = (run(method, &dungeon).unwrap(), finished(method, &dungeon));
            prop_assert_eq!(
                method.length(&dungeon).unwrap_or(Ok(outcome.steps)),
                Ok(outcome.steps)
            );
            prop_assert!(stepper.is_finished());
            prop_assert_eq!(stepper.answer(), outcome.answer);
            if method.is_sound() {
                prop_assert_eq!(outcome.answer.hp(), table.min_hp());
            }
            if ![Method::Rolling, Method::BinarySearch].contains(&method) {
                let on_route = stepper.route().map(|route| hp_for(&dungeon, route.cells()));
                prop_assert_eq!(on_route, outcome.answer.hp().map(i64::from));
            }
        }
        prop_assert_eq!(
            run(Method::Backtrack, &dungeon).unwrap().steps,
            every_walk(&dungeon).len() as u64
        );
    }

    #[test]
    fn pairs_keeps_just_the_routes_that_no_other_beats(dungeon in grids(4, 5)) {
        let pair = |route: Vec<Pos>| {
            (hp_for(&dungeon, &route), route.iter().filter_map(|&pos| dungeon.value(pos)).sum::<i32>())
        };
        let all: std::collections::BTreeSet<_> = every_route(&dungeon).into_iter().map(pair).collect();
        let is_beaten = |it: &(i64, i32)| all.iter().any(|by| by != it && by.0 <= it.0 && by.1 >= it.1);
        let kept = match finished(Method::Pairs, &dungeon).mark(dungeon.size().goal()) {
            Some(Mark::Pairs { count, .. }) => count,
            _ => 0,
        };
        prop_assert_eq!(kept, all.iter().filter(|it| !is_beaten(it)).count());
    }

    #[test]
    fn a_chain_takes_all_but_one_of_the_hp_that_its_cell_needs(dungeon in grids(4, 5)) {
        let table = Table::new(&dungeon);
        for pos in dungeon.size().region().positions() {
            let (Some(hp), chain) = (table.required(pos).finite(), Chain::new(&dungeon, &table, pos)) else {
                continue;
            };
            let last = *chain.cells.last().unwrap();
            let ends_at_one = table.required(last).finite() == Some(1);
            let crossed = &chain.cells[..chain.cells.len() - usize::from(ends_at_one)];
            prop_assert!(ends_at_one || last == dungeon.size().goal());
            prop_assert_eq!(hp + crossed.iter().filter_map(|&it| dungeon.value(it)).sum::<i32>(), 1);
        }
    }

    #[test]
    fn forward_has_a_regret_exactly_when_it_is_wrong(dungeon in grids(7, 7)) {
        let (table, stepper) = (Table::new(&dungeon), finished(Method::Forward, &dungeon));
        let regret = stepper.regret(&table);
        prop_assert_eq!(regret.is_some(), stepper.answer().hp() != table.min_hp());
        if let Some(regret) = regret {
            prop_assert_eq!(
                Some(hp_for(&dungeon, regret.winning_route.cells())),
                table.min_hp().map(i64::from)
            );
        }
    }

    #[test]
    fn stepping_back_restores_the_earlier_state(
        dungeon in grids(4, 4),
        early in 0..30u64,
        further in 1..30u64,
    ) {
        for method in Method::ALL {
            let mut stepper = Stepper::new(method, &dungeon);
            stepper.seek(early, u64::MAX);
            let (taken, before) = (stepper.taken(), visible_state(&stepper, dungeon.size()));
            stepper.seek(early + further, u64::MAX);
            prop_assert!(stepper.last().is_none_or(|step| !dungeon[step.pos].is_wall()));
            stepper.seek(taken, u64::MAX);
            prop_assert_eq!(visible_state(&stepper, dungeon.size()), before);
        }
    }
}
