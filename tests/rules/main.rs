//! Resolution: rules, policies, gates, constraints, ergonomics, and the families built on rules.

mod computed;
mod conditions;
mod constraints;
mod contradictions;
mod ergonomics;
mod gates;
mod loops;
mod order;
mod pairs;
mod policies;
mod presets;
mod processing;
mod ranks;
mod safety;
mod stages;
mod support;
