//! Options, entities, relations and the absent in the live view.

use ratatui::crossterm::event::KeyCode;

use super::View;
use crate::realm::{RULES, with_cast};

fn view() -> View {
    let steps = r#"Give("Ada -> Tor", "member"), Give("Ben -> Ada", "parent"), Set("Tor", "creed", "sun"), Retire("Ben"), Run(9)"#;
    let mut view = View::on(RULES, &with_cast(steps)).once("tick 0");
    view.resize(100, 30).types(".").sees("tick 1");
    view
}

#[test]
fn the_list_has_options_by_name_and_then_entities_and_the_absent() {
    view().sees("Ada moon clay").sees("Tor - - - House").sees("Ben none clay 0 retired").sees("Ben is gone for good.");
}

#[test]
fn an_entity_and_the_retired_can_be_selected_and_followed() {
    let mut view = view();
    view.types("2").sees("child, retired");
    view.press(KeyCode::Right).sees("Tor, House").sees("creed Sunward").sees("Ada member");
    view.press(KeyCode::Down).press(KeyCode::Down).sees("Why: Ada -> Tor");
    view.press(KeyCode::Enter).sees("faith moon");
    view.press(KeyCode::Right).press(KeyCode::Right).sees("Ben, retired");
}
