// The top sheet of a planning view: caps over the unknown with the overlays and orders on them, and the draft.
// The caps are opaque and drawn last, so nothing beneath them can show.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled, shadows_disabled;

#include "overseer_draft.gdshaderinc"

varying vec2 plan;

void vertex() {
	plan = plan_position((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void fragment() {
	int kind = column_at(ivec2(floor(plan))).r;
	float pixel = max(fwidth(plan.x), fwidth(plan.y));
	vec4 sheet = vec4(0.0);
	if (kind != SURFACE) {
		ivec4 feature = features_at(ivec2(floor(plan)));
		vec3 cap = feature.a != 0 ? far_ground(feature, plan, pixel) : cap_colour(kind, plan, pixel);
		sheet = with_order(with_overlays(vec4(cap, 1.0), plan, pixel), plan, pixel);
	}
	sheet = with_choices(sheet, plan, pixel);
	ALBEDO = sheet.rgb / max(sheet.a, 0.0001);
	ALPHA = sheet.a;
}
