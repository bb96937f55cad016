// The ghosts of plans, in first person and the cavalier view. Each is drawn twice: its depth, and then its colour.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_always;

#define PLAN_GHOST
#include "terrain.gdshaderinc"
