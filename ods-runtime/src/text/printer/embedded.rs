//! Prints the text of one type or attribute that is to stand in bytecode.

use super::Printer;
use super::memo::{Form, Hole};
use crate::{Attr, Context, Resource, TypeOrAttr};

/// What has one name throughout a file.
pub(crate) enum Identity {
    Distinct(Attr),
    Resource(Resource),
}

impl Printer<'_> {
    /// The text of `subject`, in which `name` prints the names that the file decides.
    pub(crate) fn embedded(
        context: &Context,
        subject: TypeOrAttr,
        mut name: impl FnMut(Identity, &mut Printer<'_>),
    ) -> String {
        let mut printer = Printer::new(context);
        printer.spell(subject, Form::Full);
        let (body, mut written) = (std::mem::take(&mut printer.output), 0);
        for (offset, hole) in body.holes {
            printer.write(&body.text[std::mem::replace(&mut written, offset)..offset]);
            match hole {
                Hole::Distinct(attr) => name(Identity::Distinct(attr), &mut printer),
                Hole::Resource(resource) => name(Identity::Resource(resource), &mut printer),
                Hole::Alias(_) | Hole::Part(_) => unreachable!("only a file has aliases and parts"),
            }
        }
        printer.output.text + &body.text[written..]
    }
}
