// What lies behind the map shows faintly through it.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, shadows_disabled, depth_test_inverted, depth_draw_never;

#define STRENGTH 0.4
#include "jellyfish.gdshaderinc"
