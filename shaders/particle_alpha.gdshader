// Particles that are laid over what is behind them.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, skip_vertex_transform;

#include "particle.gdshaderinc"
