// Translucent actors, seen from both sides.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, depth_draw_always, depth_prepass_alpha, cull_disabled;

#include "actor.gdshaderinc"
