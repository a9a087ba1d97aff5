//! The plugin in a real app without a window.

mod characters;
mod game;
mod loading;
mod places;
mod reloading;
mod saves;
mod ticks;
