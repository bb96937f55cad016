//! Kinds of item, and the strings that name a stack of them.

use std::collections::HashMap;

use glam::Vec3;

use crate::{Groups, ItemSounds, Pointable, Rgba, TileAnimation, Tool};

/// How an item was registered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum ItemKind {
    #[default]
    None,
    /// There is a [`crate::NodeDef`] of the same name.
    Node,
    Craft,
    Tool,
}

/// One of an item's pictures.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ItemImage {
    /// A texture name with its modifiers. Empty when there is none.
    pub name: String,
    /// Its frames.
    pub animation: TileAnimation,
}

/// What an item points at, against what the things themselves say. Each list pairs a name or a
/// group with its rule.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Pointabilities {
    pub nodes: Vec<(String, Pointable)>,
    pub node_groups: Vec<(String, Pointable)>,
    pub objects: Vec<(String, Pointable)>,
    pub object_groups: Vec<(String, Pointable)>,
}

/// The colours of a tool's wear bar.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct WearBar {
    /// Whether the colours run into each other.
    pub blends: bool,
    /// Each colour, after the durability from 0 to 1 at which it begins.
    pub stops: Vec<(f32, Rgba)>,
}

/// What a short tap on a touch screen does. A long one does the other thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TouchMode {
    /// It places.
    ShortPlace,
    /// It digs.
    ShortDig,
    /// The player's choice.
    #[default]
    User,
}

/// One kind of item. `Default` gives zeros; [`ItemDef::new`] gives the engine's defaults.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct ItemDef {
    pub name: String,
    pub kind: ItemKind,
    /// With escapes: see [`crate::Translations`].
    pub description: String,
    pub short_description: String,
    pub inventory_image: ItemImage,
    /// Drawn over the image, and not tinted.
    pub inventory_overlay: ItemImage,
    pub wield_image: ItemImage,
    pub wield_overlay: ItemImage,
    pub wield_scale: Vec3,
    /// The tint, unless a stack's metadata gives one.
    pub color: Rgba,
    /// The texture that [`ItemStack::palette_index`] picks a tint from, or empty.
    pub palette: String,
    pub groups: Groups,
    pub stack_max: u16,
    /// Whether it has an `on_use`.
    pub usable: bool,
    pub liquids_pointable: bool,
    pub pointabilities: Option<Box<Pointabilities>>,
    /// How far it reaches, in nodes; negative for the hand's reach.
    pub range: f32,
    pub node_placement_prediction: String,
    pub place_param2: Option<u8>,
    pub wallmounted_rotate_vertical: bool,
    /// When pointing at nothing, at a node and at an object.
    pub touch: [TouchMode; 3],
    pub wear_bar: Option<Box<WearBar>>,
    pub tool: Option<Box<Tool>>,
    pub sounds: ItemSounds,
}

impl ItemDef {
    /// An item with one picture.
    pub fn new(name: &str, image: &str) -> Self {
        Self {
            name: name.to_owned(),
            inventory_image: ItemImage {
                name: image.to_owned(),
                animation: TileAnimation::None,
            },
            wield_scale: Vec3::ONE,
            color: [255; 4],
            stack_max: 99,
            range: -1.0,
            ..Self::default()
        }
    }
}

/// Every kind of item on a server. The hand's name is empty.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemDefs {
    /// Sorted by name.
    defs: Box<[ItemDef]>,
    aliases: HashMap<String, String>,
    unknown: ItemDef,
}

impl ItemDefs {
    /// Each alias is an old name with the name that it stands for.
    pub fn new(mut defs: Vec<ItemDef>, aliases: HashMap<String, String>) -> Self {
        defs.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            defs: defs.into(),
            aliases,
            unknown: ItemDef::new("unknown", "unknown_item.png"),
        }
    }

    /// The definition of a name or an alias.
    pub fn by_name(&self, name: &str) -> Option<&ItemDef> {
        let find = |name: &str| {
            let index = self.defs.binary_search_by(|def| (*def.name).cmp(name));
            Some(&self.defs[index.ok()?])
        };
        find(name).or_else(|| find(self.aliases.get(name)?))
    }

    /// The definition of a name or an alias; that of `unknown` when there is none.
    pub fn get(&self, name: &str) -> &ItemDef {
        self.by_name(name).unwrap_or(&self.unknown)
    }

    /// Every definition, by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &ItemDef> {
        self.defs.iter()
    }
}

impl Default for ItemDefs {
    fn default() -> Self {
        Self::new(Vec::new(), HashMap::new())
    }
}

/// Some items of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct ItemStack {
    /// The item's name or an alias.
    pub name: String,
    /// How many.
    pub count: u16,
    /// From 0 for new to 65,535.
    pub wear: u16,
    /// Its metadata. `color` holds a colour string that replaces the palette's and the item's.
    pub meta: HashMap<String, String>,
}

impl ItemStack {
    /// Reads an item string, `name [count [wear [metadata]]]`. A damaged part takes its default.
    pub fn parse(mut text: &str) -> Self {
        let [name, count, wear, meta] = std::array::from_fn(|_| next_word(&mut text));
        let pairs = meta
            .strip_prefix('\u{1}')
            .unwrap_or_default()
            .split('\u{3}');
        Self {
            name,
            count: count.parse().unwrap_or(1),
            wear: wear.parse().unwrap_or(0),
            meta: pairs
                .filter_map(|pair| pair.split_once('\u{2}'))
                .filter(|(_, value)| !value.is_empty())
                .map(|(key, value)| (key.to_owned(), value.to_owned()))
                .collect(),
        }
    }

    /// Whether it stands for an empty slot.
    pub fn is_empty(&self) -> bool {
        self.name.is_empty() || self.count == 0
    }

    /// What it digs, by its metadata or else its definition.
    pub fn tool(&self, items: &ItemDefs) -> Option<Tool> {
        let own = self.meta.get("tool_capabilities");
        own.and_then(|json| Tool::from_json(json))
            .or_else(|| items.get(&self.name).tool.as_deref().cloned())
    }

    /// How far it reaches in nodes, by its metadata or else its definition, if either says.
    pub fn range(&self, items: &ItemDefs) -> Option<f32> {
        let own = self
            .meta
            .get("range")
            .and_then(|text| text.trim().parse().ok());
        Some(own.unwrap_or(items.get(&self.name).range)).filter(|range| *range >= 0.0)
    }

    /// The item's definition, with the pictures and the scale that the metadata replaces.
    pub fn definition(&self, items: &ItemDefs) -> ItemDef {
        let mut def = items.get(&self.name).clone();
        for (key, image) in [
            ("inventory_image", &mut def.inventory_image),
            ("inventory_overlay", &mut def.inventory_overlay),
            ("wield_image", &mut def.wield_image),
            ("wield_overlay", &mut def.wield_overlay),
        ] {
            if let Some(name) = self.meta.get(key) {
                image.name.clone_from(name);
                image.animation = TileAnimation::None;
            }
        }
        def.wield_scale = self.wield_scale().unwrap_or(def.wield_scale);
        def
    }

    /// The tint's place in the item's palette stretched to 256 entries.
    pub fn palette_index(&self) -> Option<u8> {
        let index: f32 = self.meta.get("palette_index")?.trim().parse().ok()?;
        Some(index as u8)
    }

    fn wield_scale(&self) -> Option<Vec3> {
        let parts = self.meta.get("wield_scale")?.split(['(', ')', ',', ' ']);
        let mut numbers = parts.filter(|part| !part.is_empty()).map(str::parse);
        let mut next = || numbers.next()?.ok();
        Some(Vec3::new(next()?, next()?, next()?)).filter(|scale| scale.is_finite())
    }
}

/// Takes a word, or a string in JSON's quotes, off the front.
fn next_word(text: &mut &str) -> String {
    let rest = text.trim_start_matches(' ');
    if !rest.starts_with('"') {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        *text = after;
        return word.to_owned();
    }
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let word = strings.next().and_then(Result::ok).unwrap_or_default();
    let quoted;
    (quoted, *text) = rest.split_at(strings.byte_offset());
    if !quoted.is_ascii() {
        return word;
    }
    // Older engines escape each byte of UTF-8 as if it were a character.
    let bytes: Result<Vec<u8>, _> = word.chars().map(u8::try_from).collect();
    bytes.map_or(word, |bytes| String::from_utf8_lossy(&bytes).into_owned())
}
