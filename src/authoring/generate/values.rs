//! The values along a route that leaves the knight on exactly 1 HP.

use super::dice::Dice;
use crate::dungeon::Hp;
use crate::solver::Rules;

/// Random values that add up to `total`, and whose running sum is never below it.
pub fn route_values(length: usize, total: i64, low: i64, high: i64, dice: &mut Dice) -> Vec<i64> {
    let mut values: Vec<i64> = (0..length).map(|_| dice.between(low, high)).collect();
    nudge_to_total(&mut values, total, low, high, dice);
    // Turning the sequence so that its lowest point comes last leaves every other point above it.
    let (lowest, _) = lowest_point(&values);
    values.rotate_left(lowest + 1);
    values
}

/// Changes `values` at random, within `low..=high`, until they add up to `total`.
pub fn nudge_to_total(values: &mut [i64], total: i64, low: i64, high: i64, dice: &mut Dice) {
    let mut missing = total - values.iter().sum::<i64>();
    while missing != 0 {
        let share = missing.abs() / values.len() as i64 + 1;
        for value in values.iter_mut() {
            let nudged = (*value + missing.signum() * dice.between(0, share.min(missing.abs())))
                .clamp(low, high);
            missing -= nudged - *value;
            *value = nudged;
        }
    }
}

/// Where the running sum is first at its lowest, and that sum.
fn lowest_point(values: &[i64]) -> (usize, i64) {
    let sums = values.iter().scan(0, |sum, value| {
        *sum += value;
        Some(*sum)
    });
    sums.enumerate().min_by_key(|&(_, sum)| sum).unwrap_or_default()
}

/// Moves HP from after each dip to before it, thinly spread, until no running sum is below the last.
pub fn lift_dips(values: &mut [i64]) {
    let total: i64 = values.iter().sum();
    let spread = |part: &mut [i64], amount: i64| {
        let length = part.len() as i64;
        for (index, value) in (0..).zip(part) {
            *value += amount * (index + 1) / length - amount * index / length;
        }
    };
    while let (index, sum) = lowest_point(values)
        && sum < total
    {
        let (before, after) = values.split_at_mut(index + 1);
        spread(before, total - sum);
        spread(after, sum - total);
    }
}

/// Trims the healing that the maximum would waste, and then the damage that the knight could no
/// longer take. He never has more HP than before, so if he ended on 1 he still does.
pub fn confine(values: &mut [i64], rules: Rules, start: Hp) {
    if rules.max_hp.is_none() {
        return;
    }
    let mut hp = i64::from(start);
    for value in values {
        *value = rules.enter(hp, *value).max(1) - hp;
        hp += *value;
    }
}

/// One value from each of `choices`, which are in order, such that a knight who starts with `hp`
/// stays alive and falls to exactly 1. It steers for that at the goal, and `None` is a miss.
pub fn listed_route_values(
    choices: &[&[i64]],
    rules: Rules,
    mut hp: i64,
    dice: &mut Dice,
) -> Option<Vec<i64>> {
    let (worst, best) =
        (|values: &[i64]| values[0], |values: &[i64]| values[values.len() - 1].min(0));
    let mut can_lose: i64 = -choices.iter().copied().map(worst).sum::<i64>();
    let mut must_lose: i64 = -choices.iter().copied().map(best).sum::<i64>();
    let mut values = Vec::new();
    let mut lowest = hp;
    for (index, &offered) in choices.iter().enumerate() {
        can_lose += worst(offered);
        must_lose += best(offered);
        let alive = &offered[offered.partition_point(|&value| hp + value < 1 + must_lose)..];
        // Healing that is wasted before he has fallen to 1 would let him start with less.
        let unwasted = alive.partition_point(|&value| rules.enter(hp, value) == hp + value);
        let alive = if unwasted == 0 && lowest == 1 { alive } else { &alive[..unwasted] };
        // Some room is kept, so that the last cells still have a choice.
        let room = if choices.len() - index > 3 { (can_lose + must_lose) / 2 } else { can_lose };
        let on_course = alive.partition_point(|&value| hp + value <= 1 + room).max(1);
        let value = dice.one_of(alive.get(..on_course)?);
        hp = rules.enter(hp, value);
        lowest = lowest.min(hp);
        values.push(value);
    }
    // A knight who arrives with HP to spare leaves room for rivals, so that is a last resort.
    (hp == 1 || lowest == 1 && dice.chance(1, 16)).then_some(values)
}
