// The blended terrain shader, for texture packs with normal or specular maps.
shader_type spatial;
render_mode diffuse_lambert;

#define MAPS
#include "terrain.gdshaderinc"
