// Actors whose texels are either there or not.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#define CUT_OUT
#include "actor.gdshaderinc"
