//! The plugin in a real app without a window.

mod characters;
mod families;
mod game;
mod loading;
mod places;
mod reloading;
mod saves;
mod ticks;
