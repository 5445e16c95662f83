//! Checks the user's WGSL before a device sees it, and finds the line of theirs that is at fault.

use std::{error::Error, fmt, sync::Arc};

use gloaming_scene::{Custom, Image, MeshMaterial, Scene};
use naga::{AddressSpace, Module, Span};

use super::{defines, made_map, names, shader::Shader};
use crate::{
    mesh::{Coat, HOOKS, Map, whole_source},
    resources::dialects,
};

/// Comes first, so that a hook of the wrong shape fails on a line that has its name.
const PROBES: &str = "fn gloaming_probe(in: SurfaceInput, vertex: Vertex) {
    let s: Surface = surface(in);
    let displaced: Vertex = displace(vertex);
    let light: vec3f = shade(s, in, in.normal);
}
";

/// Why a [`Custom`] effect's WGSL does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderError {
    /// The effect's [`file`](Custom::file).
    pub file: Arc<str>,
    /// The line of its text, from 1.
    pub line: u32,
    /// The cause.
    pub message: String,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl Error for ShaderError {}

/// Compiles a custom effect's WGSL, with no GPU. A renderer does the same before it draws one.
///
/// ```
/// use gloaming_scene::Custom;
///
/// let wrong = Custom::new("fn surface(in: SurfaceInput) -> Surface {\n  return texturd(in);\n}");
/// assert_eq!(gloaming_render::check_wgsl(&wrong).unwrap_err().line, 2);
/// ```
pub fn check_wgsl(custom: &Custom) -> Result<(), ShaderError> {
    let blank = || made_map(Image::from_fn(1, 1, |_, _| [0; 4]));
    check_with(custom, [0, 1].map(|at| (at < custom.images.len()).then(blank)))
}

/// What is wrong with the WGSL of each of a scene's custom effects, whether or not it is in view.
pub fn check_shaders(scene: &Scene) -> Vec<ShaderError> {
    let mut customs: Vec<_> = (scene.iter::<MeshMaterial>())
        .filter_map(|(_, material)| match &material.effect {
            Some(gloaming_scene::Effect::Custom(custom)) => Some(custom),
            _ => None,
        })
        .collect();
    // Of those with one text, the one with the fewest images has every fault that the others have.
    customs.sort_by_key(|custom| (&custom.file, &custom.source, custom.images.len()));
    customs.dedup_by_key(|custom| (&custom.file, &custom.source));
    customs.into_iter().filter_map(|custom| check_wgsl(custom).err()).collect()
}

/// The bindings of the `extra` maps are there only for those that it has.
pub(super) fn check_with(custom: &Custom, extra: [Option<Map>; 2]) -> Result<(), ShaderError> {
    let blame = |(line, message): Fault| ShaderError {
        file: custom.file.clone(),
        line,
        message: message.replace(names::SUFFIX, ""),
    };
    super::nesting::check(&custom.source).map_err(blame)?;
    let plain = Coat::plain(&Scene::new(), &MeshMaterial::default());
    let coat = Coat { source: Some(Shader::custom(&custom.source).source()), extra, ..plain };
    // Only directives may come before it.
    let whole = whole_source(&coat).replacen("\nconst ", &format!("\n{PROBES}const "), 1);
    let text = Text { whole: &whole, start: whole.len() - set_apart(&custom.source).len() };
    text.check().map_err(blame)
}

/// The user's text as it goes into a shader.
pub(super) fn set_apart(text: &str) -> String {
    names::set_apart(text, &HOOKS.map(|hook| hook.name))
}

/// A whole shader, which ends with the user's text.
struct Text<'a> {
    whole: &'a str,
    start: usize,
}

/// A line of the user's, and what is wrong there.
type Fault = (u32, String);

impl Text<'_> {
    fn check(&self) -> Result<(), Fault> {
        let module = naga::front::wgsl::parse_str(self.whole).map_err(|error| {
            self.blame(error.labels().map(|label| label.0), error.message().into())
        })?;
        self.refuse_interfaces(&module)?;
        let info = dialects::validator().validate(&module).map_err(|error| {
            let chain =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |&it| it.source());
            let cause = chain.last().map(ToString::to_string).unwrap_or_default();
            // The innermost comes last.
            let spans: Vec<_> = error.spans().map(|span| span.0).collect();
            self.blame(spans.into_iter().rev(), cause)
        })?;
        if cfg!(target_family = "wasm")
            && let Some(&span) = dialects::selects_of_words(&module, &info).first()
        {
            let cause = "in a browser, only floats can be selected by a vector of conditions";
            return Err(self.blame([span].into_iter(), cause.into()));
        }
        match HOOKS.iter().any(|hook| defines(self.own(), hook.name)) {
            true => Ok(()),
            false => Err((1, format!("this must define `{}`", HOOKS[0].header()))),
        }
    }

    /// These compile, but no pipeline of ours could be made of them.
    fn refuse_interfaces(&self, module: &Module) -> Result<(), Fault> {
        let (globals, overrides) = (&module.global_variables, &module.overrides);
        let bound = globals.iter().filter(|global| global.1.space != AddressSpace::Private);
        let mut spans = (bound.map(|global| globals.get_span(global.0)))
            .chain(overrides.iter().map(|it| overrides.get_span(it.0)));
        if let Some(line) = spans.find_map(|span| self.line(span)) {
            let cause = "an effect has no bindings or overrides: use `params` and `images`";
            return Err((line, cause.into()));
        }
        match module.entry_points.iter().find(|entry| defines(self.own(), &entry.name)) {
            Some(entry) => Err((self.line_of(&entry.name), "an effect has no entry points".into())),
            None => Ok(()),
        }
    }

    fn own(&self) -> &str {
        &self.whole[self.start..]
    }

    /// None outside the user's text.
    fn line(&self, span: Span) -> Option<u32> {
        let before = self.whole.get(self.start..span.to_range()?.start)?;
        Some(before.split('\n').count() as u32)
    }

    fn line_of(&self, function: &str) -> u32 {
        self.own().lines().position(|line| defines(line, function)).unwrap_or(0) as u32 + 1
    }

    /// A fault that shows only in our own text is that of the hook that is called there.
    fn blame(&self, spans: impl Iterator<Item = Span>, cause: String) -> Fault {
        let spans: Vec<_> = spans.collect();
        if let Some(line) = spans.iter().find_map(|&span| self.line(span)) {
            return (line, cause);
        }
        let lines = spans.iter().filter_map(|span| {
            self.whole.lines().nth(span.location(self.whole).line_number as usize - 1)
        });
        let lines: String = lines.collect();
        match HOOKS.iter().find(|hook| lines.contains(&format!("{}(", hook.name))) {
            Some(hook) => (self.line_of(hook.name), format!("this must be `{}`", hook.header())),
            None if defines(self.own(), "displace") => {
                let cause = "`displace` runs for vertices, and cannot call what only pixels can";
                (self.line_of("displace"), cause.into())
            }
            None => (1, cause),
        }
    }
}
