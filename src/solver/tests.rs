use fearless_simd::Level;
use proptest::prelude::*;

use super::band::Kernel;
use super::*;
use crate::dungeon::{Cell, Grid, Pos, Region, Size};
use crate::testing::*;

const THREADS: [fn(usize, usize) -> usize; 5] = [|_, _| 1, |_, _| 2, |_, _| 3, |_, _| 4, |_, _| 5];

/// It goes on using as many threads, however little there is to repair.
fn solved(grid: &Grid, kernel: Kernel, threads: usize) -> Table {
    solved_under(Rules::CLASSIC, grid, kernel, threads)
}

pub(super) fn solved_under(rules: Rules, grid: &Grid, kernel: Kernel, threads: usize) -> Table {
    let mut table = Table::unsolved(grid.size(), rules, kernel);
    table.threads_for = THREADS[threads - 1];
    table.solve(grid);
    table
}

/// Every instruction set that this processor can run.
pub(super) fn vector_kernels() -> Vec<Kernel> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2().map(Level::Avx2).into_iter().chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels.drain(..).map(Kernel::Vector).collect()
}

#[test]
fn the_two_examples() {
    for (dungeon, required) in [
        ("[[-2,-3,3],[-5,-10,1],[10,30,-5]]", "[[7, 5, 2], [6, 11, 5], [1, 1, 6]]"),
        ("[[1,-3,3],[0,-2,0],[-3,-3,-3]]", "[[3, 4, 1], [6, 6, 4], [10, 7, 4]]"),
    ] {
        let table = Table::new(&grid(dungeon));
        assert_eq!(format!("{table:?}"), required);
        assert_eq!(table.route().unwrap().to_string(), "RRDD");
    }
}

#[test]
fn one_row_one_column_and_ties() {
    for (dungeon, hp, moves) in [
        ("[[5]]", 1, ""),
        ("[[-1,4,-9]]", 7, "RR"),
        ("[[-1],[4],[-9]]", 7, "DD"),
        ("[[0,0],[0,0]]", 1, "DR"),
    ] {
        let table = Table::new(&grid(dungeon));
        assert_eq!(
            (table.min_hp().unwrap().get(), table.route().unwrap().to_string()),
            (hp, moves.into())
        );
    }
}

#[test]
fn the_longest_sides_at_the_extreme_values() {
    for (rows, columns) in [(1, 8192), (8192, 1), (11, 8192)] {
        let size = Size::clamped(rows, columns);
        let worst = Table::new(&Grid::filled(size, Cell::clamped(-100_000)));
        assert_eq!(worst.min_hp().unwrap().get() as usize, (rows + columns - 1) * 100_000 + 1);
        for value in [100_000, -100_000] {
            let mut walled = Grid::filled(size, Cell::clamped(value));
            walled.set(size.goal(), Cell::WALL);
            assert_eq!(Table::new(&walled).finite_range(), None, "∞ must not wear off along a row");
        }
    }
}

#[test]
fn the_largest_finite_entry_is_not_taken_for_infinity() {
    let dungeon = Grid::filled(Size::clamped(8, 8192), Cell::clamped(-100_000));
    for kernel in vector_kernels().into_iter().chain([Kernel::Scalar]) {
        // The top rows of the largest dungeon.
        let mut table = Table::unsolved(dungeon.size(), Rules::CLASSIC, kernel);
        table.entries.row_mut(8)[8191] = 8184 * 100_000 + 1;
        table.solve(&dungeon);
        assert_eq!(table.finite_range().map(|range| *range.end()), Some(1_638_300_001));
        assert_eq!(table.min_hp().map(Hp::get), Some(1_638_300_001));
    }
}

#[test]
fn a_route_without_ties_need_not_be_unique() {
    let dungeon = grid("[[0,-2,-3,1],[-1,4,0,-2],[1,-2,-3,0]]");
    assert!(!Verdict::new(&dungeon, &Table::new(&dungeon), None).unwrap().is_unique());
}

#[test]
fn greedy_play_takes_the_larger_value_and_goes_down_on_a_tie() {
    let play = |dungeon, hp| Greedy::play(&grid(dungeon), Rules::CLASSIC, Hp::clamped(hp));
    assert_eq!(play("[[0,1,-9],[1,-9,0],[0,0,0]]", 1), Greedy::Survives);
    assert_eq!(play("[[0,2,-9],[1,-9,0],[0,0,0]]", 1), Greedy::Dies(Pos::new(1, 1)));
    assert_eq!(play("[[0,2,null],[1,null,0],[0,0,0]]", 1), Greedy::Stuck(Pos::new(0, 1)));
}

#[test]
fn every_kernel_agrees_at_every_width() {
    for columns in 1..=200 {
        let dungeon =
            random_grid(Size::clamped(19, columns), (-200_000, 200_000), 10, columns as u64);
        let expected = solved(&dungeon, Kernel::Scalar, 1);
        for kernel in vector_kernels() {
            assert_eq!(solved(&dungeon, kernel, 1), expected, "{kernel:?}");
        }
    }
}

#[test]
fn a_local_edit_repairs_only_its_surroundings() {
    let mut dungeon = Grid::filled(Size::clamped(300, 300), Cell::clamped(1));
    let mut table = Table::new(&dungeon);
    let pos = Pos::new(200, 200);
    dungeon.set(pos, Cell::clamped(-5));
    assert_eq!(table.repair(&dungeon, pos.into()), Some(pos.into()));
}

#[test]
fn a_change_that_reaches_every_entry_is_repaired_alike_on_threads() {
    let mut dungeon = random_grid(Size::clamped(211, 333), (-9, -1), 3, 7);
    let goal = dungeon.size().goal();
    dungeon.map(Region::spanning(Pos::new(205, 0), goal), |_| Cell::clamped(-1));
    for (kernel, threads) in vector_kernels().into_iter().flat_map(|it| [(it, 2), (it, 5)]) {
        let (mut table, mut edited) = (solved(&dungeon, kernel, threads), dungeon.clone());
        // Short of the right edge, the blocks have entries beside them as well as below.
        for region in [goal.into(), Region::spanning(Pos::new(203, 0), Pos::new(203, 290))] {
            edited.map(region, |_| Cell::clamped(-5000));
            let changed = table.repair(&edited, region).unwrap();
            assert!(changed.size().cells() > 30_000, "{changed:?}");
            assert_eq!(table, solved(&edited, Kernel::Scalar, 1), "{kernel:?}");
        }
    }
}

pub(super) fn edits() -> impl Strategy<Value = Vec<(Pos, (usize, usize), Cell)>> {
    let cell = prop_oneof![1 => Just(Cell::WALL), 5 => (-40..20i64).prop_map(Cell::clamped)];
    let reach = prop_oneof![4 => Just((0, 0)), 1 => (0..30usize, 0..300usize)];
    let pos = (0..400usize, 0..400usize).prop_map(|(row, column)| Pos::new(row, column));
    prop::collection::vec((pos, reach, cell), 1..6)
}

pub(super) fn apply(
    dungeon: &mut Grid,
    (pos, (down, across), cell): (Pos, (usize, usize), Cell),
) -> Region {
    let size = dungeon.size();
    // Half of the edits land on the last row or column, where they spread furthest.
    let first =
        size.clamp(Pos::new(pos.row % (2 * size.rows()), pos.column % (2 * size.columns())));
    let region =
        Region::spanning(first, size.clamp(Pos::new(first.row + down, first.column + across)));
    dungeon.map(region, |_| cell);
    region
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_entry_matches_a_walk_of_every_route(dungeon in grids(5, 5)) {
        let table = Table::new(&dungeon);
        let mut finite = Vec::new();
        for pos in dungeon.size().region().positions() {
            let rest = dungeon.cropped(Region::spanning(pos, dungeon.size().goal()));
            prop_assert_eq!(table.required(pos).hp().map(i64::from), min_hp_by_walking(&rest));
            finite.extend(table.required(pos).finite());
        }
        let range = finite.iter().min().zip(finite.iter().max()).map(|(&low, &high)| low..=high);
        prop_assert_eq!(table.finite_range(), range);
        let on_route = table.route().map(|route| hp_for(&dungeon, route.cells()));
        prop_assert_eq!(on_route, table.min_hp().map(i64::from));
    }

    #[test]
    fn survival_matches_a_walk_of_every_route(dungeon in grids(5, 5), spare in -2..4i64) {
        let table = Table::new(&dungeon);
        let hp = Hp::clamped(table.min_hp().map_or(9, i64::from) + spare);
        let survival = Survival::new(&dungeon, &table, hp);
        let survivors = surviving_routes(&dungeon, hp.into());
        let walks = every_walk(&dungeon);
        for pos in dungeon.size().region().positions() {
            let arrives = |walk: &Vec<Pos>| {
                walk.last() == Some(&pos) && hp_for(&dungeon, &walk[..walk.len() - 1]) <= hp.into()
            };
            let through = survivors.iter().filter(|route| route.contains(&pos)).count();
            let expected = match () {
                () if dungeon[pos].is_wall() => Fate::Wall,
                () if through > 0 => Fate::Safe,
                () if walks.iter().any(arrives) => Fate::Doomed,
                () => Fate::OutOfReach,
            };
            prop_assert_eq!(survival.fate(pos), expected);
            prop_assert_eq!(
                survival.is_choke_point(pos),
                through > 0 && through == survivors.len()
            );
        }
        prop_assert_eq!(survival.is_unique(), survivors.len() == 1);
        let verdict = Verdict::new(&dungeon, &table, Some(hp));
        prop_assert_eq!(
            verdict.map(|v| v.is_unique()),
            (!survivors.is_empty()).then_some(survivors.len() == 1)
        );
    }

    #[test]
    fn a_verdict_outlives_edits_that_it_does_not_depend_on(
        mut dungeon in grids(9, 9),
        edits in edits(),
    ) {
        let mut table = Table::new(&dungeon);
        for edit in edits {
            let before = Verdict::new(&dungeon, &table, None);
            let edited = apply(&mut dungeon, edit);
            let changed =
                table.repair(&dungeon, edited).map_or(edited, |region| region.union(edited));
            if before.as_ref().is_some_and(|verdict| !verdict.depends_on(changed)) {
                prop_assert_eq!(before, Verdict::new(&dungeon, &table, None));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn scalar_vector_and_threaded_agree(dungeon in grids(80, 400), threads in 1..6usize) {
        let expected = solved(&dungeon, Kernel::Scalar, 1);
        for kernel in vector_kernels() {
            prop_assert_eq!(&solved(&dungeon, kernel, threads), &expected);
        }
    }

    #[test]
    fn repairs_on_any_number_of_threads_agree_with_a_fresh_scalar_solve(
        mut dungeon in grids(60, 330),
        edits in edits(),
        threads in 1..6usize,
    ) {
        let mut table = solved(&dungeon, Kernel::detect(), threads);
        for edit in edits {
            let (before, expected_before) = (table.clone(), solved(&dungeon, Kernel::Scalar, 1));
            let edited = apply(&mut dungeon, edit);
            let changed = table.repair(&dungeon, edited);
            prop_assert_eq!(&table, &solved(&dungeon, Kernel::Scalar, 1));
            prop_assert_eq!(&before, &expected_before, "a clone is untouched");
            let unreported = |&pos: &Pos| !changed.is_some_and(|region| region.contains(pos));
            let mut outside = dungeon.size().region().positions().filter(unreported);
            prop_assert!(outside.all(|pos| table.required(pos) == before.required(pos)));
        }
    }
}
