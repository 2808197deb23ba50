//! An axis with round ticks, and perhaps a band at its far end for what has no value.

use crate::report::numbers::short;
use crate::words::grouped;

const MOST_TICKS: f64 = 6.5;
/// The room before the least value and after the greatest, as a share of their span.
const MARGIN: f64 = 0.05;
/// The share of an axis that its band takes.
const BAND: f64 = 0.21;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// Linear, with ticks at whole numbers only.
    Whole,
    Linear,
    /// For values above 0.
    Log,
}

/// A place on an axis.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum At {
    Value(f64),
    /// In the band past every value, from 0 at its near side to 1 at its far side.
    Beyond(f64),
}

impl From<f64> for At {
    fn from(value: f64) -> Self {
        Self::Value(value)
    }
}

pub(crate) struct Tick {
    pub value: f64,
    pub label: TickLabel,
}

#[derive(Debug, PartialEq)]
pub(crate) enum TickLabel {
    Plain(String),
    PowerOfTen(i32),
}

/// Its ends and its step are in decades on a logarithmic scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub scale: Scale,
    start: f64,
    /// Where the values end, and the band begins if there is one.
    end: f64,
    step: f64,
    has_band: bool,
}

impl Scale {
    fn place(self, value: f64) -> f64 {
        if self == Self::Log { value.log10() } else { value }
    }

    fn value(self, place: f64) -> f64 {
        if self == Self::Log { 10f64.powf(place.min(f64::MAX_10_EXP.into())) } else { place }
    }
}

impl Axis {
    /// The axis that holds all these places, clear of its ends, and has two ticks or more.
    pub fn around(scale: Scale, places: impl Iterator<Item = At>) -> Self {
        let (mut least, mut most, mut has_band) = (f64::INFINITY, f64::NEG_INFINITY, false);
        for at in places {
            match at {
                At::Value(value) if scale.place(value).is_finite() => {
                    (least, most) = (least.min(scale.place(value)), most.max(scale.place(value)));
                }
                At::Value(_) => {}
                At::Beyond(_) => has_band = true,
            }
        }
        if least > most {
            (least, most) = (0.0, 1.0);
        }
        if scale == Scale::Linear {
            let missing = (least.abs().max(1.0) / 50.0 - (most - least)).max(0.0);
            most += missing;
        } else {
            least = least.floor();
            most = most.max(least + 1.0);
        }
        let span = most - least;
        // Powers of ten have short labels, so more of them fit.
        let most_ticks = if scale == Scale::Log { MOST_TICKS * 1.4 } else { MOST_TICKS };
        let finest = if scale == Scale::Linear { -3 } else { 0 };
        let mut steps =
            (finest..f64::MAX_10_EXP).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
        let step = steps.find(|step| span / step <= most_ticks).unwrap_or(span);
        Self { scale, start: least - span * MARGIN, end: most + span * MARGIN, step, has_band }
    }

    /// How far along the axis its band begins.
    pub fn band_start(&self) -> Option<f64> {
        self.has_band.then_some(1.0 - BAND)
    }

    fn length(&self) -> f64 {
        (self.end - self.start) / self.band_start().unwrap_or(1.0)
    }

    /// How far along a place lies, from 0 to 1.
    pub fn fraction(&self, at: At) -> f64 {
        match at {
            At::Value(value) => {
                ((self.scale.place(value).clamp(self.start, self.end)) - self.start) / self.length()
            }
            // The far part of the band is kept free for its label.
            At::Beyond(share) => 1.0 - BAND * (0.88 - 0.46 * share),
        }
    }

    /// The value that would lie this far along, if the scale went on through the band.
    pub fn value_at(&self, fraction: f64) -> f64 {
        self.scale.value(self.start + fraction * self.length())
    }

    pub fn ticks(&self) -> Vec<Tick> {
        const MOST_DECADES_IN_DETAIL: f64 = 2.3;
        if self.scale == Scale::Log
            && self.end - self.start < MOST_DECADES_IN_DETAIL
            && self.start > -3.0
            && self.end < 4.0
        {
            let values = (-3..4).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
            let within = values.filter(|value| (self.start..=self.end).contains(&value.log10()));
            return within.map(|value| Tick { value, label: TickLabel::Plain(short(value)) }).collect();
        }
        let steps = (self.start / self.step).ceil() as i64..=(self.end / self.step).floor() as i64;
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let tick = |steps| {
            let place = steps as f64 * self.step;
            let label = match self.scale {
                Scale::Log => TickLabel::PowerOfTen(place as i32),
                _ if place >= 1000.0 && decimals == 0 => TickLabel::Plain(grouped(place)),
                _ => TickLabel::Plain(format!("{place:.decimals$}")),
            };
            Tick { value: self.scale.value(place), label }
        };
        steps.map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(scale: Scale, values: &[f64]) -> String {
        let spell = |tick: Tick| match tick.label {
            TickLabel::Plain(text) => text,
            TickLabel::PowerOfTen(power) => format!("1e{power}"),
        };
        let axis = Axis::around(scale, values.iter().copied().map(At::Value));
        Vec::from_iter(axis.ticks().into_iter().map(spell)).join(" ")
    }

    #[test]
    fn ticks_are_round_for_any_data() {
        assert_eq!(ticks(Scale::Whole, &[16.0, 64.0]), "20 30 40 50 60");
        assert_eq!(ticks(Scale::Whole, &[]), "0 1");
        assert_eq!(ticks(Scale::Linear, &[-0.1, 0.42]), "-0.1 0.0 0.1 0.2 0.3 0.4");
        assert_eq!(ticks(Scale::Linear, &[1.0]), "1.000 1.005 1.010 1.015 1.020");
        assert_eq!(ticks(Scale::Log, &[3e-5, 0.02, f64::INFINITY, 0.0]), "1e-5 1e-4 1e-3 1e-2");
        assert_eq!(ticks(Scale::Log, &[1.0, 2e48]), "1e0 1e10 1e20 1e30 1e40 1e50");
    }

    #[test]
    fn the_band_lies_past_every_value() {
        let places = [At::Value(1.0), At::Value(1e30), At::Beyond(0.0), At::Beyond(1.0)];
        let axis = Axis::around(Scale::Log, places.into_iter());
        let fractions = places.map(|at| axis.fraction(at));
        assert!(fractions.is_sorted() && fractions[3] < 1.0);
        assert!((fractions[1]..fractions[2]).contains(&axis.band_start().unwrap()));
    }
}
