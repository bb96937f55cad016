// The second pass of screen blending.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform, blend_add;

#define SCREEN_ADD
#include "particle.gdshaderinc"
