//! Summing up runs, and printing each figure beside its goal.

use crate::Result;

const RUNS: usize = 3;

#[derive(Clone, Copy)]
pub enum Goal {
    None,
    AtMost(f64),
    AtLeast(f64),
}

pub fn show(what: &str, value: f64, unit: &str, goal: Goal) {
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    let goal = match goal {
        Goal::None => String::new(),
        Goal::AtMost(most) => format!("at most {}: {}", round(most), verdict(value <= most)),
        Goal::AtLeast(least) => format!("at least {}: {}", round(least), verdict(value >= least)),
    };
    println!("{}", format!("  {what:<48} {:>8} {unit:<12} {goal}", round(value)).trim_end());
}

/// To three figures.
fn round(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 5.0) as usize;
    format!("{value:.decimals$}")
}

/// The median of each figure, over several runs.
pub fn medians<const N: usize>(mut run: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    let figure = |index| quantile(&runs.iter().map(|run| run[index]).collect::<Vec<_>>(), 0.5);
    Ok(std::array::from_fn(figure))
}

pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}
