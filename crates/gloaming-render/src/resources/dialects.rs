//! Where a browser is stricter about shaders than naga is.

use naga::{
    Expression, Module, ScalarKind, Span, TypeInner,
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

/// Holds a shader to what every device can do.
pub(crate) fn validator() -> Validator {
    Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32)
}

/// A shader as naga writes it. A browser's own compiler wants brackets wherever operators mix, and
/// refuses a derivative that it cannot prove to be taken evenly.
#[cfg(target_family = "wasm")]
pub(super) fn for_webgpu(source: &str) -> Option<String> {
    use naga::{back::wgsl, compact};

    let mut module = naga::front::wgsl::parse_str(source).ok()?;
    validator().validate(&module).ok()?;
    compact::compact(&mut module, compact::KeepUnused::No);
    let info = validator().validate(&module).ok()?;
    let text = wgsl::write_string(&module, &info, wgsl::WriterFlags::empty()).ok()?;
    Some(format!("diagnostic(off, derivative_uniformity);\n{text}"))
}

/// Each `select` that chooses among integers or booleans part by part. WebGL2 has no such thing.
pub(crate) fn selects_of_words(module: &Module, info: &ModuleInfo) -> Vec<Span> {
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = (module.entry_points.iter().enumerate())
        .map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let mut found = Vec::new();
    for (function, info) in functions.chain(entries) {
        let type_of = |handle: naga::Handle<Expression>| info[handle].ty.inner_with(&module.types);
        for (handle, expression) in function.expressions.iter() {
            if let Expression::Select { condition, .. } = *expression
                && matches!(type_of(condition), TypeInner::Vector { .. })
                && type_of(handle).scalar_kind() != Some(ScalarKind::Float)
            {
                found.push(function.expressions.get_span(handle));
            }
        }
    }
    found
}
