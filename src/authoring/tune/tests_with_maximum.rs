//! Tuning under a maximum HP, against a walk of every route.

use proptest::prelude::*;

use super::tests::moves;
use super::*;
use crate::dungeon::{Occupant, TilesId};
use crate::testing::*;

fn tuning(hp: i64, max_hp: i64) -> Tuning {
    Tuning { max_hp: Some(Hp::clamped(max_hp)), ..Tuning::new(Hp::clamped(hp)) }
}

fn is_damage(cell: Cell) -> bool {
    cell.value().is_some_and(|value| value < 0)
}

/// Whether any change to the damage alone makes the dungeon need `hp`. If one does, then so does
/// one that leaves some route a single cell of damage, and makes all the damage beside it deadly.
fn damage_can_give(start: &Grid, hp: i64, max_hp: Hp) -> bool {
    let deadly = -i64::from(max_hp);
    every_route(start).iter().any(|route| {
        let mut grid = start.clone();
        for pos in start.size().region().positions().filter(|&pos| is_damage(start[pos])) {
            grid.set(pos, Cell::clamped(if route.contains(&pos) { 0 } else { deadly }));
        }
        let first = route.iter().copied().find(|&pos| is_damage(start[pos]));
        (deadly..=0).any(|value| {
            if let Some(first) = first {
                grid.set(first, Cell::clamped(value));
            }
            hp_for_under(&grid, route, max_hp) == Some(hp)
                && route_costs_under(&grid, max_hp)[0] == hp
        })
    })
}

#[test]
fn what_the_maximum_forbids_is_explained() {
    let refusal = |tuning: Tuning, json: &str| tuning.apply(&grid(json)).unwrap_err().to_string();
    assert_eq!(refusal(tuning(8, 7), "[[-1]]"), "a dungeon can't need 8 HP when the maximum is 7");
    for route in [RouteChoice::Any, RouteChoice::Keep] {
        let at_start = Tuning { route, region: Some(Pos::START.into()), ..tuning(3, 7) };
        assert_eq!(
            refusal(at_start, "[[-1,9,-8]]"),
            "the cells that may not change need more than the maximum of 7 HP"
        );
    }
    assert!(refusal(tuning(3, 7), "[[9,-6]]").contains("the maximum of 7 closes the route"));
    assert_eq!(tuning(3, 7).apply(&grid("[[-1,null]]")), Err(TuneError::NoRoute));
}

#[test]
fn damage_that_the_maximum_has_no_room_for_is_held_back_with_a_warning() {
    let effects = |json: &str, tuned: &str| {
        let (before, tuning) = (grid(json), tuning(6, 7));
        let after = Solved::with_max_hp(tuning.apply(&before).unwrap(), tuning.max_hp);
        assert_eq!(after.grid(), &grid(tuned));
        side_effects(&before, None, &after, &tuning)
    };
    assert!(effects("[[-1,9,-6]]", "[[-5,9,-6]]")[0].contains("out of proportion"));
    assert!(effects("[[-1,9,-1]]", "[[-5,9,-4]]").is_empty());
}

#[test]
fn scaling_succeeds_whenever_changing_the_damage_can() {
    let mut successes = 0;
    for seed in 0..1500 {
        let start = random_grid(Size::clamped(3 + seed % 2, 4), (-9, 9), 8, seed as u64);
        let max_hp = Hp::clamped(3 + seed as i64 % 13);
        let hp = 1 + seed as i64 / 13 % i64::from(max_hp);
        if let Ok(tuned) = tuning(hp, max_hp.into()).apply(&start) {
            assert_eq!(route_costs_under(&tuned, max_hp)[0], hp);
            successes += 1;
        } else {
            assert!(!damage_can_give(&start, hp, max_hp), "{start:?}, {hp} HP of {max_hp}");
        }
    }
    assert!(successes > 750, "{successes}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_drawn_route_becomes_the_solution(
        (start, max_hp) in grids_with_maximum(4, 5),
        seed: u64,
        percent in 0..=100i64,
        gap in prop_oneof![0..6u32, 0..300_000u32],
        corner in prop::option::of((0..3usize, 0..3usize)),
    ) {
        let (size, hp) = (start.size(), (i64::from(max_hp) * percent / 100).clamp(1, 100_000));
        let region = corner.map(|(row, column)| Region::spanning(size.clamp(Pos::new(row, column)), size.goal()));
        let route = RouteChoice::Follow(moves(size, seed));
        let tuning = Tuning { region, gap, route, ..tuning(hp, max_hp.into()) };
        let tuned = match tuning.apply(&start) {
            Err(_) if region.is_some() => return Ok(()),
            result => result.unwrap(),
        };
        let route = Table::with_max_hp(&tuned, Some(max_hp)).route().unwrap();
        let costs = route_costs_under(&tuned, max_hp);
        prop_assert_eq!(route.moves().collect::<Vec<_>>(), moves(size, seed));
        prop_assert_eq!((costs[0], hp_for_under(&tuned, route.cells(), max_hp)), (hp, Some(hp)));
        prop_assert!(costs.get(1).is_none_or(|second| second - hp >= gap.into()));
        prop_assert!(tuned.changed_cells(&start).all(|pos| region.is_none_or(|it| it.contains(pos))));
        prop_assert_eq!(tuning.apply(&tuned), Ok(tuned));
    }

    #[test]
    fn keeping_holds_the_route_or_reopens_the_one_that_the_maximum_closed(
        (start, max_hp) in grids_with_maximum(4, 5),
        percent in 0..=100i64,
    ) {
        let hp = (i64::from(max_hp) * percent / 100).clamp(1, 100_000);
        let (route, costs) = match Table::with_max_hp(&start, Some(max_hp)).route() {
            None => (Table::new(&start).route(), route_costs(&start)),
            route => (route, route_costs_under(&start, max_hp)),
        };
        if route.is_none() {
            return Ok(());
        }
        let tuned = Tuning { route: RouteChoice::Keep, ..tuning(hp, max_hp.into()) }.apply(&start).unwrap();
        let tuned_costs = route_costs_under(&tuned, max_hp);
        prop_assert_eq!(Table::with_max_hp(&tuned, Some(max_hp)).route(), route);
        prop_assert_eq!(tuned_costs[0], hp);
        prop_assert!(costs.get(1) == costs.first() || tuned_costs.get(1) != Some(&hp));
    }

    #[test]
    fn scaling_hits_the_target_and_changes_only_damage(
        (start, max_hp) in grids_with_maximum(4, 5),
        percent in 0..=100i64,
        corner in (0..2usize, 0..2usize),
    ) {
        let (size, hp) = (start.size(), (i64::from(max_hp) * percent / 100).max(1));
        let region = Region::spanning(size.clamp(Pos::new(corner.0, corner.1)), size.goal());
        let Ok(tuned) = Tuning { region: Some(region), ..tuning(hp, max_hp.into()) }.apply(&start) else {
            return Ok(());
        };
        prop_assert_eq!(route_costs_under(&tuned, max_hp)[0], hp);
        for pos in tuned.changed_cells(&start) {
            prop_assert!(region.contains(pos) && is_damage(start[pos]));
            prop_assert!(tuned.value(pos).is_some_and(|value| value <= 0));
        }
    }

    #[test]
    fn cells_whose_values_stay_keep_their_kinds_and_tiles(
        (mut start, max_hp) in grids_with_maximum(4, 5),
        (percent, seed, has_maximum) in (0..=100i64, any::<u64>(), any::<bool>()),
    ) {
        let size = start.size();
        start.map_occupants(size.region(), |_, old| Occupant { rank: 1, ..old });
        for pos in size.region().positions() {
            start.set_tiles(pos, TilesId(size.index(pos) as u16));
        }
        let hp = Hp::clamped(i64::from(max_hp) * percent / 100);
        for route in [RouteChoice::Any, RouteChoice::Keep, RouteChoice::Follow(moves(size, seed))] {
            let tuning = Tuning { route, max_hp: has_maximum.then_some(max_hp), ..Tuning::new(hp) };
            let Ok(tuned) = tuning.apply(&start) else { continue };
            for pos in size.region().positions() {
                prop_assert_eq!(tuned.occupant(pos).rank == 1, tuned[pos] == start[pos]);
                prop_assert_eq!(tuned.tiles(pos), start.tiles(pos));
            }
        }
    }
}
