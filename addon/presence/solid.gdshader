shader_type spatial;
render_mode unshaded, fog_disabled, shadows_disabled, depth_draw_always;

#define STRENGTH 1.0
#include "solid.gdshaderinc"
