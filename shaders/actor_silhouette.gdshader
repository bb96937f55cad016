// The parts of the player that lie behind something, in the cavalier view.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_inverted, depth_draw_never;

#define SILHOUETTE
#include "actor.gdshaderinc"
