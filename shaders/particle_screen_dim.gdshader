// The first of the two passes of screen blending, which Godot lacks.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform, blend_mul;

#define SCREEN_DIM
#include "particle.gdshaderinc"
