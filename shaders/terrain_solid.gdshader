// Nodes whose texels are either there or not: stone, leaves, plants.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#define CUT_OUT
#include "terrain.gdshaderinc"
