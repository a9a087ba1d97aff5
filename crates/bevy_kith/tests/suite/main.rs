//! The plugin in a real app without a window.

mod characters;
mod families;
mod game;
mod loading;
mod mods;
mod nearness;
mod places;
mod reflection;
mod reloading;
mod saves;
mod text;
mod ticks;
