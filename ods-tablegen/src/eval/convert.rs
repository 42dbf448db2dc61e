//! Converts values between types. A converted value keeps its place.

use super::{Evaluator, Failure, Outcome};
use crate::store::{Data, RecordId, SequenceId, TextId, Val};
use crate::types::{Base, Type};
use crate::unit::Place;

impl Evaluator<'_> {
    /// Whether `data` is of type `ty` as it stands.
    fn fits(&self, data: Data, ty: Type) -> bool {
        match (data, ty.base) {
            _ if ty == Type::ANY => true,
            (Data::List(list), _) if ty.is_list() => self
                .store
                .elements(list)
                .iter()
                .all(|element| self.fits(element.data, ty.element())),
            (Data::Unset, base) => ty.is_list() || !matches!(base, Base::Bits(_)),
            _ if ty.is_list() => false,
            (Data::Int(_), Base::Int) | (Data::Int(0 | 1) | Data::FieldBit(..), Base::Bit) => true,
            (Data::String(_), Base::String) | (Data::Dag(_), Base::Dag) => true,
            (Data::Bits(bits), Base::Bits(width)) => {
                self.store.elements(bits).len() == width as usize
            }
            (Data::Record(record), Base::Class(class)) => self.store.is_a(record, class),
            _ => false,
        }
    }

    /// The conversion that happens when a value is stored in a field or passed as an argument.
    pub(super) fn convert(&mut self, val: Val, ty: Type) -> Outcome {
        if let Data::List(list) = val.data {
            self.spend(self.store.elements(list).len(), val.place)?;
        }
        if self.fits(val.data, ty) {
            return Ok(val);
        }
        match (val.data, ty.base) {
            (Data::List(list), _) if ty.is_list() => {
                let mut elements = self.store.elements(list).to_vec();
                for element in &mut elements {
                    *element = self.convert(*element, ty.element())?;
                }
                self.sequence(Data::List, &elements, val.place)
            }
            _ if ty.is_list() => self.refuse(val, ty),
            (Data::Bits(_), Base::Int) => Ok(Data::Int(self.int(val)?).at(val.place)),
            (Data::Bits(bits), Base::Bit) if self.store.elements(bits).len() == 1 => {
                Ok(self.store.elements(bits)[0].data.at(val.place))
            }
            (Data::Int(int), Base::Bits(width)) if fits_in_bits(int, width) => {
                let bits = bits_of(int, width, val.place);
                self.sequence(Data::Bits, &bits, val.place)
            }
            (Data::Unset, Base::Bits(width)) | (Data::FieldBit(..), Base::Bits(width @ 1)) => {
                self.sequence(Data::Bits, &vec![val; width as usize], val.place)
            }
            _ => self.refuse(val, ty),
        }
    }

    fn refuse(&mut self, val: Val, ty: Type) -> Outcome {
        self.unexpected(val, &format!("a value of type `{}`", self.store.type_name(ty)))
    }

    /// `!cast`, which also turns values into strings and names into records.
    pub(super) fn cast(&mut self, val: Val, ty: Type, place: Place) -> Outcome {
        match (val.data, ty.base) {
            _ if ty.is_list() => self.convert(val, ty),
            (Data::Unset, _) => self.convert(val, ty),
            (_, Base::String) => self.stringify(val),
            (Data::String(name), Base::Class(_)) => {
                let name = self.store.str(name);
                let Some(record) = self.store.def(name) else {
                    let names = self.store.originals().map(|record| self.store.record_name(record));
                    let error = self.error(place, format!("no record is called `{name}`"));
                    return self.fail_with(error.did_you_mean(name, names));
                };
                self.convert(Data::Record(record).at(place), ty)
            }
            _ => self.convert(val, ty),
        }
    }

    /// A string, the digits of a number or the name of a record.
    pub(super) fn stringify(&mut self, val: Val) -> Outcome {
        let text = match (val.data, self.store.int(val.data)) {
            (Data::String(_), _) => return Ok(val),
            (Data::Record(record), _) => self.store.record_name(record).to_owned(),
            (_, Some(int)) => int.to_string(),
            _ => return self.unexpected(val, "a string, a number or a record"),
        };
        self.computed_string(&text, val.place)
    }

    pub(super) fn int(&mut self, val: Val) -> Outcome<i64> {
        match self.store.int(val.data) {
            Some(int) => Ok(int),
            None => self.unexpected(val, "a number"),
        }
    }

    pub(super) fn text(&mut self, val: Val) -> Outcome<TextId> {
        match val.data {
            Data::String(text) => Ok(text),
            _ => self.unexpected(val, "a string"),
        }
    }

    pub(super) fn list(&mut self, val: Val) -> Outcome<SequenceId> {
        match val.data {
            Data::List(list) => Ok(list),
            _ => self.unexpected(val, "a list"),
        }
    }

    /// A copy of the elements of a list.
    pub(super) fn elements(&mut self, val: Val) -> Outcome<Vec<Val>> {
        let list = self.list(val)?;
        self.spend(self.store.elements(list).len(), val.place)?;
        Ok(self.store.elements(list).to_vec())
    }

    pub(super) fn record(&mut self, val: Val) -> Outcome<RecordId> {
        match val.data {
            Data::Record(record) => Ok(record),
            _ => self.unexpected(val, "a record"),
        }
    }

    /// A copy of the bits of `bits` or of a number, the least significant first.
    pub(super) fn bits(&mut self, val: Val) -> Outcome<Vec<Val>> {
        let bits = match val.data {
            Data::Bits(bits) => self.store.elements(bits).to_vec(),
            _ => bits_of(self.int(val)?, i64::BITS, val.place),
        };
        self.spend(bits.len(), val.place)?;
        Ok(bits)
    }

    /// `val` as an index below `length`.
    pub(super) fn index(&mut self, val: Val, length: usize, place: Place) -> Outcome<usize> {
        let index = self.int(val)?;
        match usize::try_from(index) {
            Ok(index) if index < length => Ok(index),
            _ => Err(Failure::OutOfRange { place, index, length: length as u32 }),
        }
    }
}

/// Whether `int` fits in `width` bits, as a signed or as an unsigned number.
fn fits_in_bits(int: i64, width: u32) -> bool {
    width >= i64::BITS || int >> width == 0 || width > 0 && int >> (width - 1) == -1
}

fn bits_of(int: i64, width: u32, place: Place) -> Vec<Val> {
    (0..width).map(|index| Data::Int(int >> index.min(i64::BITS - 1) & 1).at(place)).collect()
}
