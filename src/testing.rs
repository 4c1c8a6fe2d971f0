//! What the unit tests share: grids to test on, and the slow answers to test against.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::dungeon::{Cell, Details, Direction, Dungeon, Grid, Hp, Kind, Pos, Size};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Builds a grid from JSON without the project's own readers.
pub fn grid(json: &str) -> Grid {
    let rows: Vec<Vec<Option<i64>>> = serde_json::from_str(json).unwrap();
    let cell = |value: &Option<i64>| value.map_or(Cell::WALL, |value| Cell::new(value).unwrap());
    Grid::from_rows(rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>())).unwrap()
}

pub fn random_grid(size: Size, (low, high): (i64, i64), wall_percent: u32, seed: u64) -> Grid {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Grid::from_fn(size, |_| {
        if rng.next_u32() % 100 < wall_percent {
            Cell::WALL
        } else {
            Cell::clamped(low + i64::from(rng.next_u32()) % (high - low + 1))
        }
    })
}

/// Grids up to the given size: mild, mostly damage and extreme, with and without walls.
pub fn grids(rows: usize, columns: usize) -> impl Strategy<Value = Grid> {
    let values =
        prop::sample::select(vec![(-2, 2), (-9, 9), (-30, 3), (-9, -1), (-300_000, 300_000)]);
    let walls = prop::sample::select(vec![0, 0, 3, 20]);
    (1..=rows, 1..=columns, values, walls, any::<u64>()).prop_map(
        |(rows, columns, values, walls, seed)| {
            random_grid(Size::clamped(rows, columns), values, walls, seed)
        },
    )
}

/// Every walk from the start that enters no wall, finished or not.
pub fn every_walk(grid: &Grid) -> Vec<Vec<Pos>> {
    let mut walks = Vec::new();
    let mut open = vec![vec![Pos::START]];
    while let Some(walk) = open.pop() {
        let last = *walk.last().unwrap();
        if grid.value(last).is_some() {
            open.extend(Direction::BOTH.map(|way| [&walk[..], &[last.step(way)]].concat()));
            walks.push(walk);
        }
    }
    walks
}

pub fn every_route(grid: &Grid) -> Vec<Vec<Pos>> {
    every_walk(grid).into_iter().filter(|walk| walk.last() == Some(&grid.size().goal())).collect()
}

/// The least starting HP that survives `walk`.
pub fn hp_for(grid: &Grid, walk: &[Pos]) -> i64 {
    let (mut sum, mut lowest) = (0, 0);
    for &pos in walk {
        sum += i64::from(grid.value(pos).unwrap());
        lowest = sum.min(lowest);
    }
    1 - lowest
}

pub fn min_hp_by_walking(grid: &Grid) -> Option<i64> {
    every_route(grid).iter().map(|route| hp_for(grid, route)).min()
}

/// What each route needs, from the least.
pub fn route_costs(grid: &Grid) -> Vec<i64> {
    let mut costs: Vec<_> = every_route(grid).iter().map(|route| hp_for(grid, route)).collect();
    costs.sort_unstable();
    costs
}

pub fn surviving_routes(grid: &Grid, hp: i64) -> Vec<Vec<Pos>> {
    every_route(grid).into_iter().filter(|route| hp_for(grid, route) <= hp).collect()
}

/// The HP after each cell of `walk` under a maximum, for as long as the knight lives.
pub fn hp_under(grid: &Grid, walk: &[Pos], start: i64, max_hp: Hp) -> Vec<i64> {
    let max_hp = i64::from(max_hp);
    let mut hp = start.min(max_hp);
    let enter = |&pos: &Pos| {
        hp = (hp + i64::from(grid.value(pos).unwrap())).min(max_hp);
        (hp > 0).then_some(hp)
    };
    walk.iter().map_while(enter).collect()
}

pub fn survives_under(grid: &Grid, walk: &[Pos], start: i64, max_hp: Hp) -> bool {
    hp_under(grid, walk, start, max_hp).len() == walk.len()
}

/// The least starting HP that survives `walk` under a maximum, found by trying.
pub fn hp_for_under(grid: &Grid, walk: &[Pos], max_hp: Hp) -> Option<i64> {
    let (mut dies, mut lives) = (0, i64::from(max_hp));
    while lives - dies > 1 {
        let middle = i64::midpoint(dies, lives);
        if survives_under(grid, walk, middle, max_hp) {
            lives = middle;
        } else {
            dies = middle;
        }
    }
    survives_under(grid, walk, lives, max_hp).then_some(lives)
}

/// What each route that can be survived under a maximum needs, from the least.
pub fn route_costs_under(grid: &Grid, max_hp: Hp) -> Vec<i64> {
    let routes = every_route(grid);
    let mut costs: Vec<_> = routes.iter().filter_map(|it| hp_for_under(grid, it, max_hp)).collect();
    costs.sort_unstable();
    costs
}

/// Whether every route with the largest sum dies.
pub fn is_deceptive_by_walking(grid: &Grid, start: i64, max_hp: Hp) -> bool {
    let sum = |route: &[Pos]| -> i64 {
        route.iter().map(|&pos| i64::from(grid.value(pos).unwrap())).sum()
    };
    let routes = every_route(grid);
    let largest = routes.iter().map(|route| sum(route)).max();
    !routes.iter().any(|it| Some(sum(it)) == largest && survives_under(grid, it, start, max_hp))
}

/// The most HP after entering `pos` and making `moves` more moves, by trying them all.
fn best_hp_by_trying(grid: &Grid, max_hp: Hp, pos: Pos, hp: i64, moves: usize) -> Option<i64> {
    let hp = Some((hp + i64::from(grid.value(pos)?)).min(max_hp.into())).filter(|&hp| hp > 0)?;
    if moves == 0 || pos == grid.size().goal() {
        return Some(hp);
    }
    let onward = |way| best_hp_by_trying(grid, max_hp, pos.step(way), hp, moves - 1);
    Direction::BOTH.into_iter().filter_map(onward).max()
}

/// The fewest moves, up to 12, with which a player wins who tries every way of making them.
pub fn foresight_by_trying(grid: &Grid, start: i64, max_hp: Hp) -> Option<usize> {
    (1..=12).find(|moves| {
        let (mut pos, mut arrival) = (Pos::START, start.min(max_hp.into()));
        while let Some(hp) = best_hp_by_trying(grid, max_hp, pos, arrival, 0) {
            if pos == grid.size().goal() {
                return true;
            }
            let prospect = |way| best_hp_by_trying(grid, max_hp, pos.step(way), hp, moves - 1);
            let goes_right = prospect(Direction::Right) > prospect(Direction::Down);
            pos = pos.step(if goes_right { Direction::Right } else { Direction::Down });
            arrival = hp;
        }
        false
    })
}

/// The walk of greedy play, to the goal or a dead end, whether or not the knight survives it.
pub fn greedy_walk(grid: &Grid) -> Vec<Pos> {
    let next = |pos: &Pos| {
        let exits = [Direction::Right, Direction::Down].map(|way| pos.step(way));
        exits
            .into_iter()
            .filter(|&exit| grid.value(exit).is_some())
            .max_by_key(|&exit| grid.value(exit))
    };
    std::iter::successors(Some(Pos::START), next).collect()
}

/// Grids up to the given size, each with a maximum HP of about the size of its values.
pub fn grids_with_maximum(rows: usize, columns: usize) -> impl Strategy<Value = (Grid, Hp)> {
    let values =
        prop::sample::select(vec![(-2, 2), (-9, 9), (-6, 12), (-12, 9), (-90_000, 90_000)]);
    let walls = prop::sample::select(vec![0, 0, 3, 15]);
    (1..=rows, 1..=columns, values, walls, 0..170i64, any::<u64>()).prop_map(
        |(rows, columns, values, walls, percent, seed)| {
            let grid = random_grid(Size::clamped(rows, columns), values, walls, seed);
            (grid, Hp::clamped(1 - values.0 * (30 + percent) / 100))
        },
    )
}

/// Waits for work on other threads. The deadline only keeps a fault from hanging the run.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_done() {
        assert!(started.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

/// Kinds from a list such as `Goblin -3, Potion 5`.
pub fn kinds(list: &str) -> Vec<Kind> {
    let kind = |text: &str| {
        let (name, value) = text.rsplit_once(' ').unwrap();
        Kind::new(name, Cell::new(value.parse().unwrap()).unwrap())
    };
    list.split(", ").map(kind).collect()
}

/// A dungeon with these [`kinds`], whose cells are given as indices into them.
pub fn with_kinds(list: &str, rows: &[&[usize]]) -> Dungeon {
    let kinds = kinds(list);
    let mut grid = Grid::filled(Size::clamped(rows.len(), rows[0].len()), Cell::ZERO);
    grid.map_occupants(grid.size().region(), |pos, _| {
        Kind::occupant(&kinds, rows[pos.row][pos.column])
    });
    Dungeon::new(grid, Details { kinds, ..Details::default() })
}

/// What each cell holds, as in `Goblin -3, 0 / X, Potion 5`.
pub fn names(dungeon: &Dungeon) -> String {
    let name = |pos: Pos| match dungeon.kind_at(pos) {
        Some(kind) => format!("{} {}", kind.name, dungeon.grid[pos]),
        None => dungeon.grid[pos].to_string(),
    };
    let size = dungeon.grid.size();
    let row = |row: usize| {
        (0..size.columns()).map(|column| name(Pos::new(row, column))).collect::<Vec<_>>().join(", ")
    };
    (0..size.rows()).map(row).collect::<Vec<_>>().join(" / ")
}
