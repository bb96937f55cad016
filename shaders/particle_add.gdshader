// Particles that add their light.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform, blend_add;

#define ADD
#include "particle.gdshaderinc"
