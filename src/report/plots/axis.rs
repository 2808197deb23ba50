//! A linear or logarithmic axis with round ticks. An infinite value lies on its far border.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::words::grouped;

const MOST_TICKS: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// For whole numbers.
    Linear,
    /// For values from 1 up.
    Log,
}

/// Its ends and its step are in decades on a logarithmic scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    scale: Scale,
    start: f64,
    end: f64,
    step: f64,
}

impl Axis {
    /// The axis that holds all the finite values, clear of its ends.
    pub fn around(scale: Scale, values: impl Iterator<Item = f64>) -> Self {
        let places = values.filter(|value| value.is_finite()).map(|value| scale.place(value));
        let (least, most) =
            places.fold((f64::MAX, 0.0f64), |(least, most), at| (least.min(at), most.max(at)));
        // A lone value stands in the middle.
        let margin = if least == most && least >= 1.0 { 1.0 } else { 0.0 };
        let least = (least.min(most) - margin).floor();
        let span = (most + margin - least).max(1.0);
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
        let step = steps.find(|step| span / step <= MOST_TICKS).unwrap_or(span);
        Self { scale, start: least - span * 0.04, end: least + span * 1.07, step }
    }

    /// How far along a value lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        ((self.scale.place(value) - self.start) / (self.end - self.start)).clamp(0.0, 1.0)
    }
}

impl Scale {
    fn place(self, value: f64) -> f64 {
        if self == Self::Log { value.log10() } else { value }
    }

    fn value(self, place: f64) -> f64 {
        if self == Self::Log { 10f64.powf(place) } else { place }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.fraction(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        let ticks = (self.start.max(0.0) / self.step).ceil() as u64..=(self.end / self.step) as u64;
        ticks.map(|tick| self.scale.value(tick as f64 * self.step)).collect()
    }

    fn range(&self) -> Range<f64> {
        self.scale.value(self.start)..self.scale.value(self.end)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        if self.scale == Scale::Linear {
            return grouped(value.round() as u64);
        }
        let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
        "10".chars().chain(value.log10().round().to_string().chars().filter_map(raised)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(scale: Scale, values: &[f64]) -> String {
        let axis = Axis::around(scale, values.iter().copied());
        Vec::from_iter(axis.key_points(0).iter().map(|tick| axis.format_ext(tick))).join(" ")
    }

    #[test]
    fn ticks_are_round_for_any_data() {
        assert_eq!(ticks(Scale::Linear, &[16.0, 64.0]), "20 30 40 50 60");
        assert_eq!(ticks(Scale::Linear, &[]), "0 1");
        assert_eq!(ticks(Scale::Log, &[3.0, 700.0, f64::INFINITY]), "10⁰ 10¹ 10² 10³");
        assert_eq!(ticks(Scale::Log, &[1.0, 2e45]), "10⁰ 10¹⁰ 10²⁰ 10³⁰ 10⁴⁰");
    }
}
