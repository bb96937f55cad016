// Particles that lighten what is behind them.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform, blend_premul_alpha;

#define SCREEN
#include "particle.gdshaderinc"
