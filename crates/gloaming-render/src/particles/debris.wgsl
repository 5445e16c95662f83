// Particles whose places the game gave. After the style's records come two for each.

@vertex
fn given(@builtin(vertex_index) vertex: u32, @builtin(instance_index) address: u32) -> Billboard {
    enter_stage();
    let corner = corner_of(address, vertex);
    let place = floats_at(address + STYLE_RECORDS + 2u * corner.particle);
    let look = words_at(address + STYLE_RECORDS + 2u * corner.particle + 1u);
    let particle = Particle(place.xyz, vec3f(0.0), place.w, bitcast<f32>(look.x), unpack4x8unorm(look.y), bitcast<f32>(look.z), look.w, look.w);
    return billboard(address, particle, corner.at);
}
