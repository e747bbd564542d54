//! Where a node is, and the heuristic that this gives: the distance as the crow flies.

use std::sync::Arc;

use super::{Graph, Vertex, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::problem::Metric;

pub const METRICS: &[Metric] = &[Metric::Zero, Metric::Haversine, Metric::Euclidean];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinates {
    Globe { lat: f64, lon: f64 },
    Plane { x: f64, y: f64 },
}

#[derive(Clone, Debug)]
pub struct StraightLine {
    graph: Arc<Graph>,
    goal: Vertex,
    /// To which a distance is rounded.
    pub decimals: u32,
}

impl Coordinates {
    /// The distance as the crow flies: in kilometres on the globe, by the haversine formula.
    pub fn distance(self, other: Self) -> f64 {
        const EARTH_RADIUS_KM: f64 = 6371.0;
        match (self, other) {
            (Self::Plane { x, y }, Self::Plane { x: x2, y: y2 }) => {
                ((x2 - x).powi(2) + (y2 - y).powi(2)).sqrt()
            }
            (
                Self::Globe { lat, lon },
                Self::Globe {
                    lat: lat2,
                    lon: lon2,
                },
            ) => {
                let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
                let parallels = lat.to_radians().cos() * lat2.to_radians().cos();
                let chord = (haversine(lat2 - lat) + parallels * haversine(lon2 - lon)).sqrt();
                2.0 * EARTH_RADIUS_KM * chord.min(1.0).asin()
            }
            // Unrelated coordinates tell nothing, and zero never overestimates.
            _ => 0.0,
        }
    }
}

impl StraightLine {
    pub fn new(graph: &Arc<Graph>, goal: Vertex, decimals: u32) -> Self {
        Self {
            graph: Arc::clone(graph),
            goal,
            decimals,
        }
    }

    pub fn at(&self, vertex: Vertex) -> Cost {
        let ends = self.graph.place(vertex).zip(self.graph.place(self.goal));
        Cost::from_length(
            ends.map_or(0.0, |(from, to)| from.distance(to)),
            self.decimals,
        )
    }
}

impl Graph {
    /// Refuses a metric for which a node lacks the coordinates.
    pub fn check_places(&self, metric: Metric) -> Result<()> {
        let on_globe = metric == Metric::Haversine;
        let fits = |vertex| {
            self.place(vertex)
                .is_some_and(|place| matches!(place, Coordinates::Globe { .. }) == on_globe)
        };
        let Some(&vertex) = self.vertices().iter().find(|&&vertex| !fits(vertex)) else {
            return Ok(());
        };
        let (first, second) = if on_globe { ("lat", "lon") } else { ("x", "y") };
        Err(errors::no_coordinates(
            metric.to_string(),
            first,
            second,
            self.name(vertex),
        ))
    }
}
