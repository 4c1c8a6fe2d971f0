//! A game's use of the library: load a level, change it, make a harder one, and play that.
//!
//! ```sh
//! cargo run --example game --no-default-features
//! ```

use dungeonlab::authoring::{Recipe, Tuning};
use dungeonlab::play::{Hint, Run, RunState};
use dungeonlab::{Cell, Grid, Hp, Pos, Size, Solved};

fn describe(name: &str, level: &Solved) {
    match level.table().min_hp().zip(level.table().route()) {
        Some((hp, route)) => println!("{name} needs {hp} HP, by way of {route}"),
        None => println!("{name} has no route"),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = Solved::new(Grid::from_values([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?);
    describe("The first level", &level);

    level.set(Pos::new(0, 2), Cell::WALL);
    describe("After a cave-in, it", &level);

    let harder = Tuning::new(Hp::new(20)?).apply(level.grid())?;
    describe("In hard mode, it", &Solved::new(harder));

    level.set_max_hp(Some(Hp::new(5)?));
    describe("If HP never rises above 5, it", &level);

    let mut recipe = Recipe::new(Size::new(5, 7)?, Hp::new(12)?, 2026);
    recipe.unique = true;
    recipe.max_hp = Some(Hp::new(15)?);
    let daily = Solved::with_max_hp(recipe.generate()?, recipe.max_hp);
    describe("The daily puzzle", &daily);

    let mut run = Run::with_max_hp(daily.grid(), recipe.hp, daily.max_hp());
    while let Some(Hint::Go(direction)) = run.hint(daily.table()) {
        run.go(daily.grid(), direction);
        println!("  {direction} to {}, with {} HP", run.knight().pos, run.knight().hp);
    }
    assert_eq!(run.state(daily.grid()), RunState::Won);
    Ok(())
}
