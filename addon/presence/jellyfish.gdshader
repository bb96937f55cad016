shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, shadows_disabled;

#define STRENGTH 1.0
#include "jellyfish.gdshaderinc"
