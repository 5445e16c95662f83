//! Lists of numbers in a glTF file's buffers, plain or sparse, of any type.

use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, GenericComponentType, IndexComponentType},
    buffer::View,
    validation::Checked::Valid,
};

use super::file::File;

/// How the elements of a list are stored.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    is_normalized: bool,
    width: usize,
}

impl Layout {
    /// Whole numbers are exact up to 2²⁴, which is past any valid index.
    fn number(self, bytes: &[u8]) -> f32 {
        let (pair, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        let (value, most) = match self.component {
            ComponentType::I8 => (f32::from(bytes[0].cast_signed()), 127.0),
            ComponentType::U8 => (f32::from(bytes[0]), 255.0),
            ComponentType::I16 => (f32::from(i16::from_le_bytes(pair())), 32_767.0),
            ComponentType::U16 => (f32::from(u16::from_le_bytes(pair())), 65_535.0),
            ComponentType::U32 => return u32::from_le_bytes(four()) as f32,
            ComponentType::F32 => return f32::from_le_bytes(four()),
        };
        if self.is_normalized { (value / most).max(-1.0) } else { value }
    }
}

impl File<'_> {
    /// An accessor's elements, which must have `N` numbers each.
    pub fn elements<const N: usize>(
        &self,
        user: &str,
        index: Index<Accessor>,
    ) -> Option<Vec<[f32; N]>> {
        let (numbers, width) = self.numbers(user, index)?;
        match width == N {
            true => Some(numbers.as_chunks().0.to_vec()),
            false => self
                .fault(user, format!("accessor {index} has {width} numbers an element, not {N}")),
        }
    }

    /// All of an accessor's numbers, and how many make one element.
    pub fn numbers(&self, user: &str, index: Index<Accessor>) -> Option<(Vec<f32>, usize)> {
        let (accessor, part) = (self.get(user, "accessor", index)?, format!("accessor {index}"));
        let (Valid(GenericComponentType(component)), Valid(kind)) =
            (accessor.component_type, accessor.type_)
        else {
            return self.fault(part, "its `type` or `componentType` is not one of glTF's");
        };
        self.check_compression(accessor.buffer_view.is_some() || accessor.sparse.is_some())?;
        let (width, count) = (kind.multiplicity(), accessor.count.0);
        let layout = Layout { component, is_normalized: accessor.normalized, width };
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.decode(&part, view, accessor.byte_offset.unwrap_or_default().0, count, layout)?
            }
            None => vec![0.0; self.spend(&part, count, width)?],
        };
        let Some(sparse) = &accessor.sparse else { return Some((numbers, width)) };
        let (places, values, changed) = (&sparse.indices, &sparse.values, sparse.count.0);
        let Valid(IndexComponentType(component)) = places.component_type else {
            return self.fault(part, "its sparse indices' `componentType` is not one of glTF's");
        };
        let whole = Layout { component, is_normalized: false, width: 1 };
        let places =
            self.decode(&part, places.buffer_view, places.byte_offset.0, changed, whole)?;
        let values =
            self.decode(&part, values.buffer_view, values.byte_offset.0, changed, layout)?;
        for (&place, value) in places.iter().zip(values.chunks_exact(width)) {
            if place as u64 >= count {
                let cause =
                    format!("sparse index {place} is out of range: it has {count} elements");
                return self.fault(part, cause);
            }
            numbers[place as usize * width..][..width].copy_from_slice(value);
        }
        Some((numbers, width))
    }

    fn decode(
        &self,
        part: &str,
        view: Index<View>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Option<Vec<f32>> {
        let (bytes, stride) = self.view(part, view)?;
        let size = layout.component.size();
        let element = size * layout.width;
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(element);
        let Some(last) = count.checked_sub(1) else { return Some(Vec::new()) };
        let end = last
            .saturating_mul(stride as u64)
            .saturating_add(offset)
            .saturating_add(element as u64);
        if end > bytes.len() as u64 {
            let has = bytes.len();
            let cause = format!(
                "it is out of range: it ends at byte {end}, but buffer view {view} has only {has}"
            );
            return self.fault(part, cause);
        }
        let mut numbers = Vec::with_capacity(self.spend(part, count, layout.width)?);
        for start in (0..count as usize).map(|at| offset as usize + at * stride) {
            numbers
                .extend(bytes[start..][..element].chunks_exact(size).map(|it| layout.number(it)));
        }
        Some(numbers)
    }

    /// Counts numbers against the file's limit, since a small file can ask for any amount.
    fn spend(&self, part: &str, count: u64, width: usize) -> Option<usize> {
        let wanted = count.saturating_mul(width as u64);
        let too_many =
            || self.fault(part, "the model is too large: it has over the limit of 2²⁷ numbers");
        self.numbers_left.set(self.numbers_left.get().checked_sub(wanted).or_else(too_many)?);
        self.reader.spend(wanted * 4, "this model's numbers").and(Some(wanted as usize))
    }
}
