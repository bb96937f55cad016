// Actors' translucent texels, seen from both sides.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, depth_prepass_alpha, cull_disabled;

#include "actor.gdshaderinc"
