//! One model of a chart and one of a table, and their renderers. Nothing here knows about sweeps.

pub(crate) mod axis;
pub(crate) mod canvas;
pub(crate) mod chart;
pub(crate) mod files;
pub(crate) mod html;
pub(crate) mod legend;
pub(crate) mod paints;
pub(crate) mod pgf;
pub(crate) mod style;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod tex;
