//! Finds the messages of a scene.
//!
//! Our scenes translate nothing unless a node asks, so that users' text and the server's stay as
//! they are. A node with text of its own must therefore say whether it is translated.

use anyhow::{Result, bail};

use super::Message;
use super::tokens::read_string;

const ALWAYS: &str = "1";

pub fn messages(scene: &str) -> Result<Vec<Message>> {
    let mut found = Vec::new();
    for node in scene.split("\n[node ").skip(1) {
        let value = |property: &str| Some(node.split_once(&format!("\n{property} = "))?.1);
        let mode = value("auto_translate_mode");
        for (property, mode) in [
            ("text", mode),
            ("placeholder_text", mode),
            ("title", mode),
            (
                "tooltip_text",
                value("tooltip_auto_translate_mode").or(mode),
            ),
            // Godot always translates these.
            ("accessibility_name", Some(ALWAYS)),
            ("accessibility_description", Some(ALWAYS)),
        ] {
            let text = value(property).map(|rest| read_string(rest, '"').0);
            let Some(text) = text.filter(|text| text.contains(char::is_alphabetic)) else {
                continue;
            };
            match mode {
                Some(mode) if mode.starts_with(ALWAYS) => found.push(Message::new(text)),
                Some(_) => {}
                None => bail!("the node with the {property} {text:?} needs an auto_translate_mode"),
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_must_say_whether_its_text_is_translated() {
        let scene = "\n[node a]\nauto_translate_mode = 1\ntext = \"One\"\n\
                     \n[node b]\nauto_translate_mode = 2\ntext = \"No\"\n\
                     tooltip_text = \"Two\"\ntooltip_auto_translate_mode = 1\n";
        assert_eq!(messages(scene).unwrap(), ["One", "Two"].map(Message::new));
        assert!(messages("\n[node a]\ntext = \"One\"\n").is_err());
    }
}
