// Particles whose texels are either there or not.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform;

#define CLIP
#include "particle.gdshaderinc"
