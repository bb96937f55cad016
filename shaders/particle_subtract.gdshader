// Particles that take light away.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform, blend_sub;

#define SUBTRACT
#include "particle.gdshaderinc"
