//! The arithmetic of a report. The tests pin it to SciPy's values.

use crate::random::Random;

const RESAMPLES: usize = 2000;
/// Past this many values the means of resamples are normal, and drawing them only costs time.
const MOST_RESAMPLED: usize = 2000;
/// 95% of a normal distribution lies within this many standard deviations of its mean.
const NORMAL_95: f64 = 1.959_963_984_540_054;
/// A smaller p-value is reported as this one, and never as 0.
const LEAST_P: f64 = 1e-300;

pub(super) fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Interpolates linearly between the two nearest values, as NumPy and R do by default.
pub(super) fn quantile(sorted: &[f64], fraction: f64) -> Option<f64> {
    let place = sorted.len().checked_sub(1)? as f64 * fraction;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    quantile(&sorted(values), 0.5)
}

pub(super) fn geometric_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    mean(values.map(f64::ln)).map(f64::exp)
}

/// One total as a multiple of another, unless the other is 0.
pub(super) fn ratio_of_totals(pairs: impl Iterator<Item = [f64; 2]>) -> Option<f64> {
    let [ours, theirs] = pairs.fold([0.0; 2], |totals, pair| [totals[0] + pair[0], totals[1] + pair[1]]);
    (theirs > 0.0).then(|| ours / theirs)
}

/// The 95% percentile-bootstrap interval of a geometric mean, from the values' logarithms.
/// The seed is fixed, so the same values always give the same interval.
pub(super) fn bootstrap(logs: &[f64]) -> Option<[f64; 2]> {
    if logs.len() < 2 {
        return None;
    }
    if logs.len() > MOST_RESAMPLED {
        let middle = mean(logs.iter().copied())?;
        let variance = mean(logs.iter().map(|log| (log - middle).powi(2)))?;
        let reach = NORMAL_95 * (variance / logs.len() as f64).sqrt();
        return Some([(middle - reach).exp(), (middle + reach).exp()]);
    }
    let mut random = Random::new([0; 4]);
    let resample = |_| logs.iter().map(|_| logs[random.below(logs.len())]).sum::<f64>() / logs.len() as f64;
    let means = sorted((0..RESAMPLES).map(resample));
    Some([quantile(&means, 0.025)?.exp(), quantile(&means, 0.975)?.exp()])
}

/// The exact two-sided sign test.
pub(super) fn sign_test(wins: u64, losses: u64) -> f64 {
    let trials = wins + losses;
    let ln_outcomes = trials as f64 * std::f64::consts::LN_2;
    let (mut ln_ways, mut tail) = (0.0, 0.0);
    for heads in 0..=wins.min(losses) {
        tail += f64::exp(ln_ways - ln_outcomes);
        ln_ways += ((trials - heads) as f64 / (heads + 1) as f64).ln();
    }
    (2.0 * tail).clamp(LEAST_P, 1.0)
}

/// Holm's correction of a family of p-values, in their own order.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..p_values.len());
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut floor) = (vec![0.0; order.len()], 0.0f64);
    for (rank, &index) in order.iter().enumerate() {
        floor = floor.max(p_values[index] * (order.len() - rank) as f64);
        corrected[index] = floor.min(1.0);
    }
    corrected
}

/// The `b` for which `b + b² + … + b^depth` is `nodes`.
pub(super) fn branching_factor(nodes: f64, depth: u32) -> f64 {
    let (mut low, mut high) = (0.0, nodes.powf(1.0 / f64::from(depth)));
    for _ in 0..44 {
        let middle = (low + high) / 2.0;
        if tree_size(middle, depth) < nodes {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// `b + b² + … + b^depth`, by halving the depth, since a solution may be very long.
fn tree_size(b: f64, depth: u32) -> f64 {
    match depth {
        0 => 0.0,
        _ if depth % 2 == 1 => b * (1.0 + tree_size(b, depth - 1)),
        _ => tree_size(b, depth / 2) * (1.0 + b.powi((depth / 2) as i32)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: [f64; 10] = [0.0, 3.0, 10.0, 25.0, 80.0, 400.0, 1500.0, 9.0, 44.0, 7.0];
    const B: [f64; 10] = [2.0, 3.0, 40.0, 20.0, 700.0, 900.0, 20000.0, 100.0, 45.0, 60.0];

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found / expected - 1.0).abs() < tolerance, "{found} is not {expected}");
    }

    #[test]
    fn quartiles_and_means_match_scipy() {
        let values = sorted(A.into_iter());
        assert_eq!([0.25, 0.5, 0.75].map(|at| quantile(&values, at).unwrap()), [7.5, 17.5, 71.0]);
        assert_near(geometric_mean(A.into_iter().map(|a| a + 1.0)).unwrap(), 26.932_325_887_698_53, 1e-12);
        assert_eq!((quantile(&[], 0.5), geometric_mean(std::iter::empty())), (None, None));
    }

    #[test]
    fn the_interval_is_near_that_of_a_million_resamples_in_scipy() {
        let logs = Vec::from_iter(A.iter().zip(B).map(|(a, b)| ((a + 1.0) / (b + 1.0)).ln()));
        assert_near(mean(logs.iter().copied()).unwrap().exp(), 0.297_484_995_142_204_3, 1e-12);
        let [low, high] = bootstrap(&logs).unwrap();
        assert_near(low, 0.162_422_3, 0.04);
        assert_near(high, 0.549_975_54, 0.04);
        assert_eq!((bootstrap(&logs), bootstrap(&logs[..1])), (Some([low, high]), None));
    }

    #[test]
    fn the_interval_does_not_jump_where_resampling_ends() {
        let logs = Vec::from_iter(A.iter().cycle().take(MOST_RESAMPLED + 10).map(|a| (a + 1.0).ln()));
        let [resampled, normal] = [&logs[10..], &logs].map(|logs| bootstrap(logs).unwrap());
        assert_near(normal[0], resampled[0], 0.01);
        assert_near(normal[1], resampled[1], 0.01);
    }

    #[test]
    fn the_sign_test_matches_scipy() {
        for (wins, losses, p) in [
            (7, 3, 0.34375),
            (0, 10, 0.001_953_125),
            (5, 5, 1.0),
            (61, 39, 0.035_200_200_217_704_855),
            (500_900, 499_100, 0.072_018_627_676_477_61),
            (900, 100, 1.340_343_558_001_236_3e-161),
        ] {
            assert_near(sign_test(wins, losses), p, 1e-7);
        }
        assert_eq!((sign_test(0, 0), sign_test(5000, 0)), (1.0, LEAST_P));
    }

    #[test]
    fn holm_steps_down_and_never_falls() {
        assert_eq!(holm(&[0.5, 0.0625, 0.125, 0.078125, 0.75]), [1.0, 0.3125, 0.375, 0.3125, 1.0]);
    }

    #[test]
    fn the_branching_factor_matches_scipy() {
        assert_near(branching_factor(52.0, 5), 1.916_729_416_202_836_8, 1e-9);
        assert_near(branching_factor(7.0, 7), 1.0, 1e-9);
        assert_eq!(branching_factor(0.0, 3), 0.0);
    }
}
