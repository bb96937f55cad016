// Actors' translucent texels.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, depth_prepass_alpha;

#include "actor.gdshaderinc"
