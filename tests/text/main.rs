//! Text on its way to settings: every source, dialect and value type.

mod arguments;
mod files;
mod flags;
mod hotspot;
mod includes;
mod joined;
mod kernel;
mod life_cycle;
mod lists;
mod maps;
mod messages;
mod notation;
mod numbers;
mod parser;
mod paths;
mod ranks;
mod secrets;
mod services;
mod stores;
mod strings;
mod support;
mod types;
mod unknown;
mod variables;
