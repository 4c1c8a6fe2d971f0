//! Every answer under a maximum HP, against a walk of every route.

use proptest::prelude::*;

use super::band::Kernel;
use super::tests::{apply, edits, solved_under, vector_kernels};
use super::*;
use crate::dungeon::{Cell, Details, Dungeon, Grid, Pos, Region, Size};
use crate::progress::Progress;
use crate::testing::*;

const EXAMPLE: &str = "[[0,9,-6],[-2,null,0],[0,0,-1]]";

fn under(grid: &Grid, max_hp: i64) -> Table {
    Table::with_max_hp(grid, Some(Hp::clamped(max_hp)))
}

fn rest_from(grid: &Grid, pos: Pos) -> Grid {
    grid.cropped(Region::spanning(pos, grid.size().goal()))
}

fn answer(table: &Table) -> Option<(i32, String)> {
    Some((table.min_hp()?.get(), table.route()?.to_string()))
}

#[test]
fn a_wasted_potion_changes_the_route_and_then_closes_it() {
    let mut solved = Solved::new(grid(EXAMPLE));
    assert_eq!(answer(solved.table()), Some((1, "RRDD".into())));
    solved.set_max_hp(Some(Hp::clamped(6)));
    assert_eq!(answer(solved.table()), Some((4, "DDRR".into())));
    solved.set_max_hp(Some(Hp::clamped(3)));
    assert_eq!(answer(solved.table()), None);
    solved.set_max_hp(None);
    assert_eq!(solved, Solved::new(grid(EXAMPLE)));
}

#[test]
fn a_dungeon_keeps_its_maximum_through_edits_and_a_change_of_size() {
    let details = Details { max_hp: Some(Hp::clamped(6)), ..Details::default() };
    let dungeon = Dungeon::new(grid(EXAMPLE), details);
    let mut solved = Solved::of(&dungeon);
    assert_eq!(solved.table(), &Table::of(&dungeon));
    solved.set(Pos::new(1, 0), Cell::clamped(-4));
    assert_eq!(answer(solved.table()), Some((6, "DDRR".into())));
    solved.edit(|cells| *cells = grid("[[9,-6]]"));
    assert_eq!((solved.max_hp(), solved.table().min_hp()), (dungeon.details.max_hp, None));
}

#[test]
fn the_highest_maximum_changes_no_entry() {
    let mut dungeon = random_grid(Size::clamped(16, 90), (-200_000, 200_000), 20, 1);
    dungeon.set(dungeon.size().goal(), Cell::ZERO);
    let classic = format!("{:?}", Table::new(&dungeon));
    for kernel in vector_kernels().into_iter().chain([Kernel::Scalar]) {
        let table = solved_under(Rules::new(Some(Hp::MAX)), &dungeon, kernel, 1);
        assert_eq!(format!("{table:?}"), classic);
    }
}

#[test]
fn what_the_maximum_does_is_put_in_words() {
    let dungeon = grid(EXAMPLE);
    let says = |row, column| {
        let shortfall =
            Shortfall::at(Pos::new(row, column), &under(&dungeon, 3), &Table::new(&dungeon));
        shortfall.map(|shortfall| shortfall.to_string())
    };
    assert_eq!(says(0, 2).unwrap(), "needs 8 HP, and the maximum is 3");
    assert_eq!(says(0, 1).unwrap(), "needs 8 HP by (0, 2), and the maximum is 3");
    assert_eq!((says(1, 1), says(1, 2)), (None, None));

    let blockade = Blockade::find(&dungeon, &under(&dungeon, 3), &Progress::default()).unwrap();
    assert_eq!(
        blockade.sentence(&dungeon),
        "The maximum HP is too low. A maximum of 4 would open a route, which needs that much at (0, 0)."
    );
    let verdict = Verdict::new(&dungeon, &under(&dungeon, 8), None).unwrap();
    assert_eq!(verdict.waste_sentence().unwrap(), "2 HP of healing is wasted at (0, 1)");
}

#[test]
fn the_seeded_maximums_bite() {
    use proptest::strategy::ValueTree as _;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let (mut changed, mut closed) = (0, 0);
    for _ in 0..300 {
        let (dungeon, max_hp) = grids_with_maximum(5, 5).new_tree(&mut runner).unwrap().current();
        let costs = route_costs_under(&dungeon, max_hp);
        changed += usize::from(!costs.is_empty() && costs != route_costs(&dungeon));
        closed += usize::from(costs.is_empty() && !every_route(&dungeon).is_empty());
    }
    assert!(changed > 60 && closed > 30, "{changed}, {closed}");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_entry_and_the_route_match((dungeon, max_hp) in grids_with_maximum(5, 5)) {
        let table = Table::with_max_hp(&dungeon, Some(max_hp));
        let mut finite = Vec::new();
        for pos in dungeon.size().region().positions() {
            let walked = route_costs_under(&rest_from(&dungeon, pos), max_hp).first().copied();
            prop_assert_eq!(table.required(pos).hp().map(i64::from), walked);
            finite.extend(table.required(pos).finite());
        }
        let range = finite.iter().min().zip(finite.iter().max()).map(|(&low, &high)| low..=high);
        prop_assert_eq!(table.finite_range(), range);
        let on_route = table.route().map(|route| hp_for_under(&dungeon, route.cells(), max_hp).unwrap());
        prop_assert_eq!(on_route, table.min_hp().map(i64::from));
    }

    #[test]
    fn survival_and_margins_match((dungeon, max_hp) in grids_with_maximum(4, 5), percent in 0..130i64) {
        let table = Table::with_max_hp(&dungeon, Some(max_hp));
        let start = Hp::clamped(i64::from(max_hp) * percent / 100);
        let (survival, margins) = (Survival::new(&dungeon, &table, start), Margins::new(&dungeon, &table, start));
        let (walks, routes) = (every_walk(&dungeon), every_route(&dungeon));
        let survives = |walk: &[Pos]| survives_under(&dungeon, walk, start.into(), max_hp);
        let survivors: Vec<_> = routes.iter().filter(|route| survives(route)).collect();
        prop_assert_eq!(survival.is_unique(), survivors.len() == 1);
        for pos in dungeon.size().region().positions() {
            let moves = pos.moves();
            let safe = survivors.iter().filter(|route| route[moves] == pos).count();
            let expected = match () {
                () if dungeon[pos].is_wall() => Fate::Wall,
                () if safe > 0 => Fate::Safe,
                () if walks.iter().any(|walk| walk.last() == Some(&pos) && survives(&walk[..moves])) => Fate::Doomed,
                () => Fate::OutOfReach,
            };
            prop_assert_eq!(survival.fate(pos), expected);
            prop_assert_eq!(survival.is_choke_point(pos), safe > 0 && safe == survivors.len());

            let through = || routes.iter().filter(|route| route[moves] == pos);
            let spare = |route: &Vec<Pos>| {
                let mut left = vec![start.min(max_hp).into()];
                left.extend(hp_under(&dungeon, &route[..moves], start.into(), max_hp));
                let after = hp_for_under(&dungeon, &route[moves + 1..], max_hp)?;
                Some(left.get(moves)? + i64::from(dungeon.value(pos)?) - after)
            };
            let margin: Option<i64> = through().filter_map(spare).max();
            let after = table.required_after(pos);
            let found = Passage::through(&dungeon, table.rules(), pos, after, start, &Progress::default()).unwrap();
            prop_assert_eq!((found.margin, margins.at(pos).map(i64::from)), (margin, margin));
            let least = through().filter_map(|route| hp_for_under(&dungeon, route, max_hp)).min();
            prop_assert_eq!(found.least_hp.hp().map(i64::from), least);
        }
    }

    #[test]
    fn the_verdict_matches((dungeon, max_hp) in grids_with_maximum(5, 5), percent in prop::option::of(0..130i64)) {
        let table = Table::with_max_hp(&dungeon, Some(max_hp));
        let costs = route_costs_under(&dungeon, max_hp);
        let given = percent.map(|percent| Hp::clamped(i64::from(max_hp) * percent / 100));
        let verdict = Verdict::new(&dungeon, &table, given);
        let start = given.map(|hp| hp.min(max_hp).into()).or(costs.first().copied()).unwrap_or(1);
        let survivors = costs.iter().filter(|&&cost| cost <= start).count();
        prop_assert_eq!(verdict.is_some(), survivors > 0);
        let Some(verdict) = verdict else { return Ok(()) };
        prop_assert_eq!((i64::from(verdict.start), verdict.is_unique()), (start, survivors == 1));

        let cells = verdict.route.cells();
        let hp = hp_under(&dungeon, cells, start, max_hp);
        prop_assert_eq!(&verdict.hp, &hp);
        prop_assert_eq!((Some(&verdict.lowest.1), Some(&verdict.peak.1)), (hp.iter().min(), hp.iter().max()));
        let arrivals = [&[start], &hp[..]].concat();
        let lost = |index: usize| arrivals[index] + i64::from(dungeon.value(cells[index]).unwrap()) - hp[index];
        let wasted: Vec<_> = (0..hp.len()).filter(|&it| lost(it) > 0).map(|it| (cells[it], lost(it))).collect();
        prop_assert_eq!(&verdict.wasted, &wasted);

        let second = costs.get(1).copied();
        let runner_up = verdict.runner_up.map(|it| (i64::from(it.hp), i64::from(it.gap)));
        prop_assert_eq!(runner_up, second.map(|second| (second, second - costs[0])));
        let other = verdict.runner_up_route(&table);
        prop_assert_eq!(other.as_ref().and_then(|it| hp_for_under(&dungeon, it.cells(), max_hp)), second);
        prop_assert_ne!(other.as_ref(), Some(&verdict.route));

        let walk = greedy_walk(&dungeon);
        let greedy = match walk.get(hp_under(&dungeon, &walk, start, max_hp).len()) {
            Some(&pos) => Greedy::Dies(pos),
            None if walk.len() == cells.len() => Greedy::Survives,
            None => Greedy::Stuck(walk[walk.len() - 1]),
        };
        prop_assert_eq!(verdict.greedy, greedy);
        prop_assert_eq!(Greedy::play(&dungeon, table.rules(), given.unwrap_or(verdict.start)), greedy);
    }

    #[test]
    fn a_shortfall_is_where_a_way_on_exists_but_none_survives((dungeon, max_hp) in grids_with_maximum(4, 5)) {
        let (table, classic) = (Table::with_max_hp(&dungeon, Some(max_hp)), Table::new(&dungeon));
        for pos in dungeon.size().region().positions() {
            let rest = rest_from(&dungeon, pos);
            let without = min_hp_by_walking(&rest);
            let is_to_blame = without.is_some() && route_costs_under(&rest, max_hp).is_empty();
            let shortfall = Shortfall::at(pos, &table, &classic);
            prop_assert_eq!(Shortfall::exists(table.required(pos), classic.required(pos)), is_to_blame);
            prop_assert_eq!(shortfall.is_some(), is_to_blame);
            if let Some(Shortfall { needed, further_on, .. }) = shortfall {
                let there = min_hp_by_walking(&rest_from(&dungeon, further_on.unwrap_or(pos)));
                prop_assert!(needed > max_hp && there == Some(needed.into()));
                prop_assert_eq!(further_on.is_none(), without > Some(max_hp.into()));
            }
        }
    }

    #[test]
    fn the_bottleneck_is_the_least_maximum_with_a_route((dungeon, _) in grids_with_maximum(5, 5)) {
        let found = Bottleneck::find(&dungeon, &Progress::default()).unwrap();
        let routes = every_route(&dungeon);
        prop_assert_eq!(found.is_none(), routes.is_empty());
        if let Some(Bottleneck { least_max_hp, pos }) = found {
            let least = i64::from(least_max_hp);
            let opens = |max_hp| routes.iter().any(|it| survives_under(&dungeon, it, max_hp, Hp::clamped(max_hp)));
            prop_assert!(opens(least) && (least == 1 || !opens(least - 1)));
            prop_assert_eq!(route_costs_under(&rest_from(&dungeon, pos), least_max_hp)[0], least);
        }
    }

    #[test]
    fn a_blockade_blames_the_maximum_or_the_walls_that_would_open_a_route(seed: u64, max_hp in 1..12i64) {
        let (dungeon, max_hp) = (random_grid(Size::clamped(4, 5), (-6, 4), 25, seed), Hp::clamped(max_hp));
        if !route_costs_under(&dungeon, max_hp).is_empty() {
            return Ok(());
        }
        let opens = |&pos: &Pos| {
            let mut cleared = dungeon.clone();
            cleared.set(pos, Cell::ZERO);
            !route_costs_under(&cleared, max_hp).is_empty()
        };
        let openers: Vec<_> = dungeon.size().region().positions().filter(opens).collect();
        let table = Table::with_max_hp(&dungeon, Some(max_hp));
        let blockade = Blockade::find(&dungeon, &table, &Progress::default()).unwrap();
        prop_assert_eq!(matches!(blockade, Blockade::Maximum(_)), !every_route(&dungeon).is_empty());
        match blockade {
            Blockade::Maximum(bottleneck) => prop_assert!(bottleneck.least_max_hp > max_hp),
            Blockade::Thin(walls) => prop_assert_eq!(walls, openers),
            Blockade::Thick(walls) => prop_assert!(openers.is_empty() && !walls.is_empty()),
        }
    }

    #[test]
    fn a_verdict_outlives_edits_that_it_does_not_depend_on(
        (mut dungeon, max_hp) in grids_with_maximum(9, 9),
        edits in edits(),
    ) {
        let mut table = Table::with_max_hp(&dungeon, Some(max_hp));
        for edit in edits {
            let before = Verdict::new(&dungeon, &table, None);
            let edited = apply(&mut dungeon, edit);
            let changed = table.repair(&dungeon, edited).map_or(edited, |region| region.union(edited));
            if before.as_ref().is_some_and(|verdict| !verdict.depends_on(changed)) {
                prop_assert_eq!(before, Verdict::new(&dungeon, &table, None));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn kernels_threads_and_repairs_agree_with_a_fresh_scalar_solve(
        (mut dungeon, max_hp) in grids_with_maximum(60, 330),
        edits in edits(),
        threads in 1..6usize,
    ) {
        let rules = Rules::new(Some(max_hp));
        // Potions around the goal keep most of these tables from being ∞ all over.
        let goal = dungeon.size().goal();
        let corner = Pos::new(goal.row.saturating_sub(3), goal.column.saturating_sub(3));
        dungeon.map(Region::spanning(corner, goal), |_| Cell::clamped(1));
        let mut table = solved_under(rules, &dungeon, Kernel::Scalar, 1);
        for kernel in vector_kernels() {
            prop_assert_eq!(&solved_under(rules, &dungeon, kernel, threads), &table);
        }
        table = solved_under(rules, &dungeon, Kernel::detect(), threads);
        for edit in edits {
            let edited = apply(&mut dungeon, edit);
            table.repair(&dungeon, edited);
            prop_assert_eq!(&table, &solved_under(rules, &dungeon, Kernel::Scalar, 1));
        }
    }
}
