// The solid terrain shader, in the cavalier view.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#define CUT_OUT
#define CAVALIER
#include "terrain.gdshaderinc"
