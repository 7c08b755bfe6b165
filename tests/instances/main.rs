//! Options for each instance: values, structured values, and the building of a set.

mod building;
mod overrides;
mod pairs;
mod reflection;
mod structured;
mod values;

use flagstone::{Registry, Settings};

fn settings<R: Registry>(options: &str) -> Settings<R> {
    let mut settings = Settings::new();
    settings.parse_str(options).unwrap();
    settings
}

fn values<R: Registry>(options: &str) -> flagstone::Values<R> {
    settings::<R>(options).resolve().unwrap().values()
}
