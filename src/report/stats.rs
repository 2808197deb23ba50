//! The arithmetic of a report. The tests pin it to SciPy's values.

use std::f64::consts::FRAC_2_PI;

use crate::sorting::Arrange;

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

fn variance(values: &[f64]) -> Option<f64> {
    let middle = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
    Some(values.iter().map(|value| (value - middle).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}

/// Student's 95% interval of a geometric mean, from the values' logarithms.
pub(super) fn interval(logs: &[f64]) -> Option<[f64; 2]> {
    let reach = (variance(logs)? / logs.len() as f64).sqrt() * student_95(logs.len() - 1)?;
    mean(logs.iter().copied()).map(|middle| [(middle - reach).exp(), (middle + reach).exp()])
}

/// How many values that vary like these would bring that interval within 5% of its middle.
pub(super) fn sample_needed(logs: &[f64]) -> Option<u64> {
    let squared_spread = variance(logs)? / 1.05f64.ln().powi(2);
    let by_normal = ((NORMAL_95.powi(2) * squared_spread) as u64).max(2);
    (by_normal..)
        .find(|&count| student_95(count as usize - 1).is_some_and(|t| t * t * squared_spread <= count as f64))
}

/// A least-squares line.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub slope: f64,
    /// Student's 95% interval of the slope.
    pub interval: Option<[f64; 2]>,
}

/// The sums of the squares of x and of y, and of their products, about their means.
fn moments(points: &[[f64; 2]]) -> Option<[f64; 3]> {
    let (x_mean, y_mean) = (mean(points.iter().map(|[x, _]| *x))?, mean(points.iter().map(|[_, y]| *y))?);
    let centred = points.iter().map(|[x, y]| [x - x_mean, y - y_mean]);
    Some(centred.fold([0.0; 3], |[xx, yy, xy], [x, y]| [xx + x * x, yy + y * y, xy + x * y]))
}

pub(super) fn fit(points: &[[f64; 2]]) -> Option<Fit> {
    let [xx, yy, xy] = moments(points).filter(|&[xx, ..]| xx > 0.0)?;
    let (slope, freedom) = (xy / xx, points.len() - 2);
    let error = ((yy - slope * xy).max(0.0) / freedom as f64 / xx).sqrt();
    Some(Fit {
        slope,
        interval: student_95(freedom).map(|reach| [slope - reach * error, slope + reach * error]),
    })
}

/// Spearman's, in which equal values share their mean rank. Nothing, if one side never varies.
pub(super) fn rank_correlation(mut points: Vec<[f64; 2]>) -> Option<f64> {
    for side in [0, 1] {
        points.sort_unstable_by(|a, b| a[side].total_cmp(&b[side]));
        let mut before = 0.0;
        for equal in points.chunk_by_mut(|a, b| a[side] == b[side]) {
            let count = equal.len() as f64;
            equal.iter_mut().for_each(|point| point[side] = before + count / 2.0);
            before += count;
        }
    }
    let [xx, yy, xy] = moments(&points)?;
    (xx > 0.0 && yy > 0.0).then(|| xy / (xx * yy).sqrt())
}

/// 95% of Student's distribution lies within this distance of 0. The formulas are 26.7.3 to 26.7.5 of
/// Abramowitz and Stegun.
fn student_95(freedom: usize) -> Option<f64> {
    const MOST_FOR_SERIES: usize = 100;
    let degrees = freedom as f64;
    if freedom > MOST_FOR_SERIES {
        let (z, square) = (NORMAL_95, NORMAL_95 * NORMAL_95);
        let terms = [
            (square + 1.0) / 4.0,
            ((5.0 * square + 16.0) * square + 3.0) / 96.0,
            (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ];
        return Some(z + z * terms.iter().rev().fold(0.0, |sum, term| (sum + term) / degrees));
    }
    let share_within = |angle: f64| {
        let (sine, cosine) = angle.sin_cos();
        let (mut term, mut sum) = (if freedom % 2 == 1 { cosine } else { 1.0 }, 0.0);
        for power in (freedom % 2..freedom - 1).step_by(2) {
            sum += term;
            term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
        }
        if freedom % 2 == 1 { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }
    };
    (freedom > 0)
        .then(|| degrees.sqrt() * least_where(1.0 / FRAC_2_PI, |angle| share_within(angle) >= 0.95).tan())
}

/// The least value up to `high` at which something holds that then goes on holding.
fn least_where(mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..44 {
        let middle = (low + high) / 2.0;
        *if holds(middle) { &mut high } else { &mut low } = middle;
    }
    high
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
    order.arrange_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut floor) = (vec![0.0; order.len()], 0.0f64);
    for (rank, &index) in order.iter().enumerate() {
        floor = floor.max(p_values[index] * (order.len() - rank) as f64);
        corrected[index] = floor.min(1.0);
    }
    corrected
}

/// The `b` for which `b + b² + … + b^depth` is `nodes`.
pub(super) fn branching_factor(nodes: f64, depth: u32) -> f64 {
    least_where(nodes.powf(1.0 / f64::from(depth)), |b| tree_size(b, depth) >= nodes)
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
    fn the_interval_matches_scipy() {
        for (freedom, reach) in [
            (1, 12.706_204_736),
            (2, 4.302_652_730),
            (9, 2.262_157_163),
            (100, 1.983_971_519),
            (101, 1.983_731_003),
        ] {
            assert_near(student_95(freedom).unwrap(), reach, 1e-7);
        }
        let logs = Vec::from_iter(A.iter().zip(B).map(|(a, b)| ((a + 1.0) / (b + 1.0)).ln()));
        let [low, high] = interval(&logs).unwrap();
        assert_near((low * high).sqrt(), 0.297_484_995_142_204_3, 1e-12);
        assert_eq!((interval(&logs[..1]), interval(&[])), (None, None));
    }

    #[test]
    fn the_sample_needed_is_the_least_that_narrows_the_interval() {
        // Their standard deviation is 0.5, and 1.9659 × 0.5 / √406 is just under ln 1.05.
        assert_eq!(
            [&[-0.5, 0.0, 0.5][..], &[1.0, 1.0], &[1.0]].map(sample_needed),
            [Some(406), Some(2), None]
        );
    }

    #[test]
    fn the_interval_covers_the_truth_19_times_in_20() {
        const TRIALS: usize = 4000;
        let mut random = crate::random::Random::new([1, 0, 0, 0]);
        // Sums of so many exponential draws: one kind is skewed as ratios of nodes are, and one nearly normal.
        for (count, terms) in [(10, 8), (20, 8), (10, 40), (200, 2)] {
            let mut draw = || (0..terms).map(|_| -(1.0 - random.fraction()).ln() - 1.0).sum::<f64>();
            let mut covers = || {
                interval(&Vec::from_iter((0..count).map(|_| draw())))
                    .is_some_and(|[low, high]| low < 1.0 && 1.0 < high)
            };
            let share = (0..TRIALS).filter(|_| covers()).count() as f64 / TRIALS as f64;
            assert!((0.933..0.965).contains(&share), "{share} at {count}");
        }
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
