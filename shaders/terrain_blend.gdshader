// Nodes that what is behind shows through: water, stained glass.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "terrain.gdshaderinc"
