// The blended terrain shader, in the cavalier view. It also draws the held block's ghost.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#define CAVALIER
#include "terrain.gdshaderinc"
