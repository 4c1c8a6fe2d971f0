//! Prints seeded dungeons, walks through them, and what the library says after each move.
//! `page.test.js` holds the exported page to it.

use dungeonlab::play::{Hint, Run, RunState};
use dungeonlab::{Cell, Direction, Grid, Hp, Size, Table};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

fn main() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = move |end: u32| random.next_u32() % end;
    let cases: Value = (0..300).map(|index| case(index >= 150, &mut below)).collect();
    println!("{cases}");
}

fn case(has_maximum: bool, below: &mut impl FnMut(u32) -> u32) -> Value {
    let size = Size::new(1 + below(5) as usize, 1 + below(5) as usize).unwrap();
    // A maximum bites only where there is healing to waste.
    let lowest = if has_maximum { -6 } else { -9 };
    let grid = Grid::from_fn(size, |_| {
        if below(10) == 0 { Cell::WALL } else { Cell::clamped(i64::from(below(15)) + lowest) }
    });
    let max_hp = has_maximum.then(|| Hp::new(3 + i64::from(below(7))).unwrap());
    let table = Table::with_max_hp(&grid, max_hp);
    let start_hp = (below(3) == 0).then(|| Hp::new(1 + i64::from(below(25))).unwrap());
    let mut run = Run::with_max_hp(&grid, start_hp.or(table.min_hp()).unwrap_or(Hp::MIN), max_hp);
    let mut steps = vec![report(None, &run, &grid, &table)];
    while run.state(&grid) == RunState::Walking {
        let direction = [Direction::Right, Direction::Down][below(2) as usize];
        run.go(&grid, direction);
        steps.push(report(Some(direction), &run, &grid, &table));
    }
    let cells: Value = grid
        .rows()
        .map(|row| row.iter().map(|cell| json!(cell.value())).collect::<Value>())
        .collect();
    json!({
        "level": {"dungeon": cells, "start_hp": start_hp.map(Hp::get), "max_hp": max_hp.map(Hp::get)},
        "steps": steps,
        "fatal": run.fatal_move(&table),
        "is_bitten": table.min_hp() != Table::new(&grid).min_hp(),
    })
}

fn report(direction: Option<Direction>, run: &Run, grid: &Grid, table: &Table) -> Value {
    let hint = run.hint(table).map(|hint| match hint {
        Hint::Go(direction) => format!("safe to go {direction}"),
        Hint::StepBack(moves) => format!("Step back {moves} move"),
    });
    let outcome = match run.state(grid) {
        RunState::Walking => None,
        RunState::Won => Some("You won"),
        RunState::Dead | RunState::Stuck => Some("You lost"),
    };
    json!({"move": direction.map(|it| it.to_string()), "hp": run.knight().hp.max(0), "outcome": outcome, "hint": hint})
}
