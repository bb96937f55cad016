//! `OverseerLook`: a planning view's colours, haze and light.

use godot::prelude::*;

/// The colours, haze and light of an [OverseerView]. A change shows at once, in the editor's
/// preview and in a running game.
///
/// ```gdscript
/// var look := OverseerLook.new()
/// look.haze_colour = Color.DARK_SLATE_BLUE
/// var view: OverseerView = $View
/// view.look = look
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct OverseerLook {
    /// Rock that nobody has seen.
    #[export_group(name = "Ground")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.115, 0.12, 0.135))]
    unexplored_colour: Color,
    /// What is outside the claim, or has not come from the server.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.235, 0.24, 0.25))]
    unavailable_colour: Color,
    /// On a server without tiles, a pit that goes on below the eight levels that are shown.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.33, 0.35, 0.38))]
    view_limit_colour: Color,
    /// The tint of glass on the shown level.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.66, 0.84, 0.92))]
    glass_colour: Color,
    /// In relief, the side of the block where it cuts known ground.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.36, 0.33, 0.3))]
    crust_colour: Color,
    /// In relief, what is behind the block.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.045, 0.05, 0.065))]
    pub(super) background_colour: Color,
    /// The outline of known ore.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.35, 1.0, 0.95))]
    ore_colour: Color,
    /// The sign of a way up.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.98, 0.98, 0.95))]
    up_colour: Color,
    /// The sign of a way down.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.1, 0.16, 0.34))]
    down_colour: Color,
    /// The tint of the haze over lower ground, which dims at night.
    #[export_group(name = "Haze")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.62, 0.74, 0.9))]
    haze_colour: Color,
    /// How much each open level hides of what is under it.
    #[export(range = (0.0, 0.5, 0.005))]
    #[init(val = 0.045)]
    haze_opacity: f32,
    /// How much colour is taken from what is only remembered.
    #[export_group(name = "Memory")]
    #[export(range = (0.0, 0.9, 0.01))]
    #[init(val = 0.3)]
    memory_desaturation: f32,
    /// How much light is taken from it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.16)]
    memory_darkening: f32,
    /// The light that reaches everywhere, so that one can plan by night and in shadow.
    #[export_group(name = "Light")]
    #[export(range = (0.0, 2.0, 0.01))]
    #[init(val = 0.65)]
    pub(super) fill_light: f32,
    /// How light a floor under a roof is, whatever it is made of. The sun does not reach it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.4)]
    floor_luminance: f32,
    /// How light the walls around it are.
    #[export(range = (0.0, 1.0, 0.005))]
    #[init(val = 0.055)]
    wall_luminance: f32,
    /// The colour of the fill at night.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.82, 0.87, 1.0))]
    pub(super) night_colour: Color,
    /// Planned, and waiting for a worker.
    #[export_group(name = "Orders")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(1.0, 0.72, 0.2))]
    accepted_colour: Color,
    /// A worker is on it.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.3, 0.65, 1.0))]
    working_colour: Color,
    /// It cannot be done at present. Also a draft that does not fit, and what a dry run cannot finish.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(1.0, 0.3, 0.25))]
    blocked_colour: Color,
    /// Just finished.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.4, 0.85, 0.4))]
    done_colour: Color,
    /// Waiting to be confirmed.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.75, 0.45, 1.0))]
    proposed_colour: Color,
    /// Scaffolding, as it is planned and in a dry run.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.98, 0.92, 0.55))]
    scaffolding_colour: Color,
    /// The way in that a dry run has found.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.25, 0.9, 0.85))]
    way_in_colour: Color,
    /// What a dry run says would be taken away.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(1.0, 0.5, 0.85))]
    removed_colour: Color,
    /// A room that has not been seen whole.
    #[export_group(name = "Rooms")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.6, 0.6, 0.6))]
    unsurveyed_colour: Color,
    /// The first tier.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.45, 0.58, 0.76))]
    bare_colour: Color,
    /// The second tier.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.25, 0.78, 0.36))]
    furnished_colour: Color,
    /// The third tier.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.95, 0.76, 0.15))]
    decorated_colour: Color,
    /// The fourth tier.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.66, 0.36, 0.95))]
    adorned_colour: Color,
    /// The outermost band of miasma.
    #[export_group(name = "Overlays")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.62, 0.8, 0.25))]
    faint_miasma_colour: Color,
    /// The innermost band of miasma.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.55, 0.9, 0.05))]
    thick_miasma_colour: Color,
    /// Cells where workers seldom stand.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(1.0, 0.62, 0.15))]
    light_traffic_colour: Color,
    /// Cells where they stand most.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.92, 0.1, 0.05))]
    heavy_traffic_colour: Color,
    /// The marks and trails of workers.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.15, 0.92, 1.0))]
    worker_colour: Color,
    /// Where workers can walk.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.1, 0.9, 0.62))]
    reach_colour: Color,
    /// Areas that workers keep out of.
    #[export_group(name = "Designations")]
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.95, 0.12, 0.16))]
    forbidden_colour: Color,
    /// Areas that the militia defends.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.55, 0.78, 1.0))]
    protected_colour: Color,
    /// Areas that refuse is hauled to.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.55, 0.33, 0.14))]
    refuse_colour: Color,
    /// Locked doors.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.5, 0.03, 0.05))]
    lock_colour: Color,
    /// Stations, their rings, and watch posts.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.16, 0.42, 1.0))]
    militia_colour: Color,
}

/// The properties that the shaders have under the same names.
#[derive(PartialEq)]
pub struct Uniforms {
    pub colours: [(&'static str, Color); 33],
    pub shares: [(&'static str, f32); 5],
}

macro_rules! named {
    ($look:ident: $($property:ident),*) => {
        [$((stringify!($property), $look.$property)),*]
    };
}

impl OverseerLook {
    pub fn uniforms(&self) -> Uniforms {
        Uniforms {
            colours: named!(self:
                unexplored_colour, unavailable_colour, view_limit_colour, glass_colour,
                crust_colour, haze_colour, accepted_colour, working_colour,
                blocked_colour, done_colour, proposed_colour, unsurveyed_colour,
                bare_colour, furnished_colour, decorated_colour, adorned_colour,
                faint_miasma_colour, thick_miasma_colour, light_traffic_colour, heavy_traffic_colour,
                worker_colour, reach_colour, forbidden_colour, protected_colour,
                refuse_colour, lock_colour, militia_colour, scaffolding_colour,
                way_in_colour, removed_colour, ore_colour, up_colour, down_colour
            ),
            shares: named!(self:
                haze_opacity, memory_desaturation, memory_darkening, floor_luminance, wall_luminance
            ),
        }
    }
}
