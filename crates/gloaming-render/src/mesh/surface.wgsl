// What a material is given and gives back, and how a plain one answers to a light.

struct Vertex {
    position: vec3f,
    normal: vec3f,
    tangent: vec4f,
    uv: vec2f,
    // Units of the world for each of the mesh.
    scale: f32,
}

struct SurfaceInput {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
    bitangent: vec3f,
    to_eye: vec3f,
    // On the mesh's own axes, in units of the world.
    local: vec3f,
    local_normal: vec3f,
    uv: vec2f,
    // As the mesh has them, before the material moves them.
    mesh_uv: vec2f,
    color: vec4f,
    screen: vec2f,
    // How many units the pixel spans.
    pixel: f32,
    time: f32,
    front: bool,
}

struct Surface {
    color: vec3f,
    alpha: f32,
    normal: vec3f,
    emission: vec3f,
    specular: vec3f,
    shininess: f32,
    // The share of the ambient light that reaches it.
    occlusion: f32,
    // Light that is added as it is, whatever the opacity.
    reflected: vec3f,
}

// What `shade` puts here is lit as its result is, but is not dimmed by the opacity.
var<private> glints: vec3f;

// For art, `takes` has already applied the rule of surfaces.
fn diffuse(s: Surface, toward: vec3f) -> vec3f {
    return s.color * select(saturate(dot(s.normal, toward)), 1.0, PANEL);
}

// Blinn-Phong.
fn highlight(s: Surface, in: SurfaceInput, toward: vec3f) -> vec3f {
    let halfway = toward + in.to_eye;
    let cosine = dot(s.normal, halfway) * inverseSqrt(dot(halfway, halfway) + 1e-12);
    let faced = select(saturate(dot(s.normal, toward) * 8.0), 1.0, PANEL);
    return s.specular * (pow(clamp(cosine, 1e-6, 1.0), s.shininess) * faced);
}
