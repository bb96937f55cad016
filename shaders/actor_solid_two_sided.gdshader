// Actors whose texels are either there or not, seen from both sides.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

#define CUT_OUT
#include "actor.gdshaderinc"
