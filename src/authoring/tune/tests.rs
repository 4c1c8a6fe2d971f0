use proptest::prelude::*;

use super::*;
use crate::solver::Route;
use crate::testing::*;

pub(super) fn moves(size: Size, seed: u64) -> Vec<Direction> {
    let routes = every_route(&Grid::filled(size, Cell::ZERO));
    Route::from_cells(routes[seed as usize % routes.len()].clone()).moves().collect()
}

#[test]
fn a_small_step_that_keeps_the_route_changes_few_cells() {
    let mut changes: Vec<usize> = (0..101)
        .map(|seed| {
            let grid = random_grid(Size::clamped(6, 8), (-9, 6), 0, seed);
            let hp = Hp::clamped(min_hp_by_walking(&grid).unwrap() + 1);
            let tuned =
                Tuning { route: RouteChoice::Keep, ..Tuning::new(hp) }.apply(&grid).unwrap();
            tuned.changed_cells(&grid).count()
        })
        .collect();
    changes.sort_unstable();
    assert_eq!(changes[50], 1);
}

#[test]
fn what_cannot_be_done_is_explained() {
    let follow = |json: &str, moves: &[Direction], corner: Pos| {
        let (route, region) = (RouteChoice::Follow(moves.into()), Some(corner.into()));
        Tuning { route, region, gap: 1, ..Tuning::new(Hp::MIN) }.apply(&grid(json))
    };
    let (blank, moves) = ("[[0,0],[0,0]]", [Direction::Right, Direction::Down]);
    assert_eq!(
        follow(blank, &moves[..1], Pos::START),
        Err(TuneError::NotARoute(Size::clamped(2, 2)))
    );
    assert_eq!(
        follow("[[0,null],[0,0]]", &moves, Pos::START),
        Err(TuneError::Walled(Pos::new(0, 1)))
    );
    assert_eq!(follow(blank, &moves, Pos::START), Err(TuneError::Rival(Pos::START)));
    assert_eq!(follow(blank, &moves, Pos::new(1, 0)), Ok(grid("[[0,0],[-1,0]]")));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_drawn_route_becomes_the_solution(
        start in grids(4, 5),
        seed: u64,
        hp in prop_oneof![1..40i64, 1..100_000i64],
        gap in prop_oneof![0..6u32, 0..300_000u32],
        corner in prop::option::of((0..3usize, 0..3usize)),
    ) {
        let (size, hp) = (start.size(), Hp::clamped(hp));
        let region = corner.map(|(row, column)| Region::spanning(size.clamp(Pos::new(row, column)), size.goal()));
        let tuning = Tuning { region, gap, route: RouteChoice::Follow(moves(size, seed)), ..Tuning::new(hp) };
        let tuned = match tuning.apply(&start) {
            Err(_) if region.is_some() => return Ok(()),
            result => result.unwrap(),
        };
        let (route, costs) = (Table::new(&tuned).route().unwrap(), route_costs(&tuned));
        prop_assert_eq!(route.moves().collect::<Vec<_>>(), moves(size, seed));
        prop_assert_eq!([costs[0], hp_for(&tuned, route.cells())], [i64::from(hp); 2]);
        prop_assert!(costs.get(1).is_none_or(|second| second - costs[0] >= gap.into()));
        prop_assert!(tuned.changed_cells(&start).all(|pos| region.is_none_or(|it| it.contains(pos))));
        prop_assert_eq!(tuning.apply(&tuned), Ok(tuned));
    }

    #[test]
    fn keeping_holds_the_route_and_its_uniqueness(start in grids(4, 5), hp in 1..60i64) {
        let Some(minimum) = min_hp_by_walking(&start) else { return Ok(()) };
        let tuned = Tuning { route: RouteChoice::Keep, ..Tuning::new(Hp::clamped(hp)) }.apply(&start).unwrap();
        prop_assert_eq!(Table::new(&tuned).route(), Table::new(&start).route());
        prop_assert_eq!(min_hp_by_walking(&tuned), Some(hp));
        prop_assert!(surviving_routes(&start, minimum).len() > 1 || surviving_routes(&tuned, hp).len() == 1);
    }
}
