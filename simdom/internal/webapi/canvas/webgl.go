package canvas

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// WebGL is there to be asked about, as pages do to learn what kind of device this is.
// The answers are those of Chrome's software renderer. Drawing with it fails by name.

// webGLLimit returns a parameter by its number, or nil.
func webGLLimit(r *js.Realm, version, parameter int) js.Value {
	pair := func(array string, a, b int) js.Value { return r.NewBuiltin(array, r.NewArray(a, b)) }
	switch parameter {
	case 0x1F00: // VENDOR
		return "WebKit"
	case 0x1F01: // RENDERER
		return "WebKit WebGL"
	case 0x1F02: // VERSION
		return fmt.Sprintf("WebGL %d.0 (OpenGL ES %d.0 Chromium)", version, version+1)
	case 0x8B8C: // SHADING_LANGUAGE_VERSION
		return [...]string{1: "WebGL GLSL ES 1.0 (OpenGL ES GLSL ES 1.0 Chromium)", 2: "WebGL GLSL ES 3.00 (OpenGL ES GLSL ES 3.0 Chromium)"}[version]
	case unmaskedVendor:
		return "Google Inc. (Google)"
	case unmaskedRenderer:
		return "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)"
	case 0x846D: // ALIASED_POINT_SIZE_RANGE
		return pair("Float32Array", 1, 1023)
	case 0x846E: // ALIASED_LINE_WIDTH_RANGE
		return pair("Float32Array", 1, 1)
	case 0x0D3A: // MAX_VIEWPORT_DIMS
		return pair("Int32Array", 8192, 8192)
	}
	return map[int]js.Value{
		0x0D50: 4, 0x0D52: 8, 0x0D53: 8, 0x0D54: 8, 0x0D55: 8, 0x0D56: 24, 0x0D57: 0, 0x80A9: 4, // bits and samples
		0x0D33: 8192, 0x851C: 16384, 0x84E8: 8192, // the sizes of textures, cube maps and render buffers
		0x8869: 16, 0x8DFB: 4096, 0x8DFC: 31, 0x8DFD: 4096, // attributes and vectors
		0x8B4D: 64, 0x8B4C: 32, 0x8872: 32, // texture units
	}[parameter]
}

const unmaskedVendor, unmaskedRenderer = 0x9245, 0x9246

// webGLExtensions has those of both versions, then of the first, then of the second.
var webGLExtensions = [...]string{
	`EXT_clip_control EXT_color_buffer_half_float EXT_depth_clamp EXT_float_blend EXT_polygon_offset_clamp
	EXT_texture_compression_bptc EXT_texture_compression_rgtc EXT_texture_filter_anisotropic EXT_texture_mirror_clamp_to_edge
	OES_texture_float_linear WEBGL_compressed_texture_astc WEBGL_compressed_texture_etc WEBGL_compressed_texture_etc1
	WEBGL_compressed_texture_s3tc WEBGL_compressed_texture_s3tc_srgb WEBGL_debug_renderer_info WEBGL_debug_shaders
	WEBGL_lose_context WEBGL_multi_draw WEBGL_polygon_mode `,
	`ANGLE_instanced_arrays EXT_blend_minmax EXT_frag_depth EXT_shader_texture_lod EXT_sRGB OES_element_index_uint
	OES_fbo_render_mipmap OES_standard_derivatives OES_texture_float OES_texture_half_float OES_texture_half_float_linear
	OES_vertex_array_object WEBGL_color_buffer_float WEBGL_depth_texture WEBGL_draw_buffers`,
	`EXT_color_buffer_float EXT_conservative_depth NV_shader_noperspective_interpolation OES_draw_buffers_indexed
	OES_sample_variables OES_shader_multisample_interpolation OVR_multiview2 WEBGL_clip_cull_distance WEBGL_stencil_texturing`,
}

func webGLMembers(version int) js.Members {
	extensions := slices.Sorted(strings.FieldsSeq(webGLExtensions[0] + webGLExtensions[version]))
	return js.Members{
		"canvas":                 js.Prop(func(v *canvas) js.Value { return v.owner }),
		"drawingBufferWidth":     js.Prop(func(v *canvas) int { return v.Width }),
		"drawingBufferHeight":    js.Prop(func(v *canvas) int { return v.Height }),
		"isContextLost":          js.Method(func(_ js.Call, v *canvas) js.Value { return v.lost }),
		"getError":               js.Returning(0),
		"getSupportedExtensions": js.Returning(extensions),
		"getParameter": js.Function(func(c js.Call) js.Value {
			limit := webGLLimit(c.Realm, version, c.Int(0))
			if limit == nil {
				c.Unsupported(fmt.Sprintf("WebGLRenderingContext.getParameter(%#x)", c.Int(0)))
			}
			return limit
		}),
		"getExtension": js.Method(func(c js.Call, v *canvas) js.Value {
			switch name := c.Text(0); {
			case name == "WEBGL_debug_renderer_info":
				return c.Record(js.Field("UNMASKED_VENDOR_WEBGL", unmaskedVendor), js.Field("UNMASKED_RENDERER_WEBGL", unmaskedRenderer))
			case name == "WEBGL_lose_context":
				return c.Record(js.Field("loseContext", func() { v.lost = true }), js.Field("restoreContext", func() { v.lost = false }))
			case slices.Contains(extensions, name):
				return c.Opaque("the WebGL extension " + name)
			}
			return goja.Null()
		}),
	}
}
