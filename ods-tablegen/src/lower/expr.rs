//! Lowers values, and checks them against the types that their contexts expect.

use super::{Lowering, invalid};
use crate::diagnostic::{Diagnostic, Edit};
use crate::operator::Operator;
use crate::program::{Expr, ExprKind};
use crate::store::{Data, Symbol};
use crate::syntax::Rule;
use crate::tree::{Pair, Pairs, child, optional_child};
use crate::types::{Base, Type};
use crate::unit::Place;

/// What a bare word means when it is no local name.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// A record or a global variable.
    Global,
    /// Its own text, as in the name of a `def` and after the `#` of a string.
    Text,
    /// A global list if there is one, and else its own text.
    ListOrText,
}

impl<'a> Lowering<'a> {
    pub(super) fn value(&mut self, pair: Pair<'a>) -> Expr<'a> {
        let mut parts = pair.into_inner();
        let (first, pasted) = self.operand(&mut parts, Word::Global);
        let Some(pasted) = pasted else { return first };
        let word = match first.ty {
            Type::ANY => Word::ListOrText,
            ty if ty.is_list() => Word::Global,
            _ => Word::Text,
        };
        let mut pieces = vec![first];
        pieces.extend([pasted].into_iter().chain(parts).filter_map(|part| self.pasted(part, word)));
        if word == Word::Global {
            pieces.iter_mut().for_each(|piece| self.check(piece, Type::LIST));
        }
        let ty = if word == Word::Text {
            Type::STRING
        } else {
            Type::common(pieces.iter().map(|piece| piece.ty))
        };
        self.paste(&pieces, ty)
    }

    /// A value that must convert to `ty`.
    pub(super) fn typed_value(&mut self, pair: Pair<'a>, ty: Type) -> Expr<'a> {
        let mut value = self.value(pair);
        self.check(&mut value, ty);
        value
    }

    /// The pieces of the name of a `def` or `defm`; none if it is anonymous.
    pub(super) fn name_pieces(&mut self, pair: Pair<'a>) -> Vec<Expr<'a>> {
        pair.into_inner().filter_map(|part| self.pasted(part, Word::Text)).collect()
    }

    pub(super) fn paste(&self, pieces: &[Expr<'a>], ty: Type) -> Expr<'a> {
        let place = pieces[0].place.to(pieces[pieces.len() - 1].place);
        Expr { kind: ExprKind::Paste(self.arena.alloc_slice_copy(pieces)), ty, place }
    }

    fn pasted(&mut self, pair: Pair<'a>, word: Word) -> Option<Expr<'a>> {
        let mut parts = pair.into_inner();
        let is_bare = parts.len() == 1;
        (!parts.is_empty())
            .then(|| self.operand(&mut parts, if is_bare { word } else { Word::Global }).0)
    }

    /// A primary value with its suffixes, and the `#` part that follows them.
    fn operand(&mut self, parts: &mut Pairs<'a>, word: Word) -> (Expr<'a>, Option<Pair<'a>>) {
        let mut expr = self.primary(child(parts), parts, word);
        for suffix in parts {
            let place = expr.place.to(suffix.place());
            expr = match suffix.rule() {
                Rule::pasted => return (expr, Some(suffix)),
                Rule::string => {
                    let next = self.string(suffix.place());
                    self.paste(&[expr, next], Type::STRING)
                }
                Rule::member_name => self.member(expr, suffix, place),
                Rule::elements => self.elements(expr, suffix, place),
                _ => {
                    let operands = self.arena.alloc([expr, self.indices(suffix)]);
                    // The closing brace is in no pair.
                    let place = Place { end: place.end + 1, ..place };
                    Expr { kind: ExprKind::BitSlice(operands), ty: Type::ANY, place }
                }
            };
        }
        (expr, None)
    }

    fn primary(&mut self, pair: Pair<'a>, rest: &mut Pairs<'a>, word: Word) -> Expr<'a> {
        let place = pair.place();
        match pair.rule() {
            Rule::word | Rule::signed => match optional_child(rest, Rule::arguments) {
                Some(arguments) => self.instance(pair, arguments),
                None => self.word(self.text(pair), place, word),
            },
            Rule::string => self.string(place),
            Rule::code => self.verbatim(place, 2, 2),
            Rule::list => self.list(pair, place),
            Rule::dag => self.dag(pair, place),
            Rule::bits => {
                let bits = self.values(pair.into_inner());
                Expr { kind: ExprKind::Bits(bits), ty: Type::ANY, place }
            }
            Rule::cond => self.cond(pair, place),
            Rule::switch => self.switch(pair, place),
            Rule::operation => self.operation(pair, place),
            _ => self.constant(Data::Unset, place),
        }
    }

    pub(super) fn values(&mut self, pairs: Pairs<'a>) -> &'a mut [Expr<'a>] {
        self.arena.alloc_slice_fill_iter(pairs.map(|pair| self.value(pair)))
    }

    fn word(&mut self, text: &str, place: Place, word: Word) -> Expr<'a> {
        if let Some(number) = self.number(text, place) {
            return number;
        }
        let name = self.evaluator.store.intern(text);
        let found = self.local(name, place).or_else(|| match word {
            Word::Global => self.global(name, place),
            Word::ListOrText => self.global(name, place).filter(|global| global.ty.is_list()),
            Word::Text => None,
        });
        match found {
            Some(expr) => expr,
            None if word == Word::Global => self.unknown_value(name, place),
            None => self.verbatim(place, 0, 0),
        }
    }

    fn instance(&mut self, class: Pair, arguments: Pair<'a>) -> Expr<'a> {
        let (name, name_place) = self.name(class);
        let place = name_place.to(arguments.place());
        let Some(&class) = self.evaluator.classes.get(&name) else {
            self.unknown_class((name, name_place));
            return invalid(place);
        };
        let arguments = self.arguments(class, Some(arguments), name_place);
        Expr { kind: ExprKind::Instance(name, arguments), ty: Type::of(Base::Class(name)), place }
    }

    fn list(&mut self, pair: Pair<'a>, place: Place) -> Expr<'a> {
        let mut parts = pair.into_inner();
        let annotation = parts.last_if(Rule::type_name);
        let elements = self.values(parts);
        let ty = Type::common(elements.iter().map(|element| element.ty)).list();
        let mut list = Expr { kind: ExprKind::List(elements), ty, place };
        let Some(annotation) = annotation else {
            return list;
        };
        let ty = self.type_name(annotation).list();
        self.check(&mut list, ty);
        let kind =
            ExprKind::Operation(Operator::Cast, self.arena.alloc(ty), self.arena.alloc([list]));
        Expr { kind, ty, place }
    }

    fn dag(&mut self, pair: Pair<'a>, place: Place) -> Expr<'a> {
        let mut parts: Vec<Expr> = Vec::new();
        for part in pair.into_inner() {
            let part_place = part.place();
            let unset = self.constant(Data::Unset, part_place);
            match part.rule() {
                Rule::value => parts.extend([self.value(part), unset]),
                Rule::bare_name => parts.extend([unset, self.verbatim(part_place, 1, 0)]),
                _ => {
                    parts.pop();
                    parts.push(self.verbatim(part_place, 1, 0));
                }
            }
        }
        Expr { kind: ExprKind::Dag(self.arena.alloc_slice_copy(&parts)), ty: Type::DAG, place }
    }

    fn member(&mut self, record: Expr<'a>, name: Pair, place: Place) -> Expr<'a> {
        let (name, name_place) = self.name(name);
        let found =
            self.store().shape_of(record.ty).map(|shape| shape.fields.get(&name).ok_or(shape));
        let ty = match found {
            Some(Ok(field)) => field.ty.without_class(),
            None if record.ty == Type::ANY => Type::ANY,
            Some(Err(shape)) => {
                let owner = self.evaluator.quoted(record.place);
                return self
                    .reject(place, self.evaluator.unknown_field(&owner, shape, name, name_place));
            }
            None => return self.wrong_type(&record, "a record"),
        };
        Expr { kind: ExprKind::Member(self.arena.alloc(record), name), ty, place }
    }

    fn elements(&mut self, mut list: Expr<'a>, selection: Pair<'a>, place: Place) -> Expr<'a> {
        self.check(&mut list, Type::LIST);
        let mut ranges = selection.into_inner();
        let index = if ranges.len() == 1 {
            self.range(child(&mut ranges))
        } else {
            self.indices(selection)
        };
        let ty = match index.ty {
            Type::ANY => Type::ANY,
            ty if ty.is_list() => list.ty,
            _ => list.ty.element().without_class(),
        };
        Expr { kind: ExprKind::Elements(self.arena.alloc([list, index])), ty, place }
    }

    /// A `range`: `first...last`, or any one value.
    pub(super) fn range(&mut self, pair: Pair<'a>) -> Expr<'a> {
        let place = pair.place();
        let mut ends = pair.into_inner();
        if ends.len() == 1 {
            return self.value(child(&mut ends));
        }
        let ends = [child(&mut ends), child(&mut ends)].map(|end| self.typed_value(end, Type::INT));
        Expr { kind: ExprKind::Range(self.arena.alloc(ends)), ty: Type::INT.list(), place }
    }

    /// The list of the numbers in the ranges under `pair`.
    pub(super) fn indices(&mut self, pair: Pair<'a>) -> Expr<'a> {
        let place = pair.place();
        let ranges = pair.into_inner().filter(|part| part.rule() == Rule::range);
        let ranges: Vec<_> = ranges.map(|range| self.range(range)).collect();
        Expr {
            kind: ExprKind::Indices(self.arena.alloc_slice_copy(&ranges)),
            ty: Type::INT.list(),
            place,
        }
    }

    /// Makes `expr` invalid if it can never convert to `ty`.
    pub(super) fn check(&mut self, expr: &mut Expr<'a>, ty: Type) {
        self.check_for(expr, ty, &[]);
    }

    /// The same, where `target` names a field, or a parameter and its class.
    pub(super) fn check_for(&mut self, expr: &mut Expr<'a>, ty: Type, target: &[Symbol]) {
        if !self.may_fit(expr, ty, target) {
            *expr = invalid(expr.place);
        }
    }

    fn may_fit(&mut self, expr: &Expr<'a>, ty: Type, target: &[Symbol]) -> bool {
        match expr.kind {
            _ if expr.ty == ty => true,
            ExprKind::List(elements) if ty.is_list() => {
                // Each element that does not fit is reported.
                let misfits =
                    elements.iter().filter(|each| !self.may_fit(each, ty.element(), target));
                misfits.count() == 0
            }
            _ if self.store().may_convert(expr.ty, ty) => true,
            _ => {
                self.report(self.misfit(expr, ty, target));
                false
            }
        }
    }

    fn misfit(&self, expr: &Expr, ty: Type, target: &[Symbol]) -> Diagnostic {
        let store = self.store();
        let wanted = store.type_name(ty);
        let mut expected = format!("a value of type `{wanted}`");
        for (word, &name) in ["for", "of"].iter().zip(target) {
            expected += &format!(" {word} `{}`", store.name(name));
        }
        let found = self.evaluator.quoted(expr.place);
        let error = self.evaluator.mismatch(expr.place, &expected, &found, expr.ty);
        let is_a = |class| {
            let classes = store.shape_of(expr.ty).map(|shape| &shape.classes);
            classes
                .zip(store.symbol(class))
                .is_some_and(|(classes, class)| classes.contains(&class))
        };
        match wanted.as_str() {
            _ if ty.is_list() && store.may_convert(expr.ty, ty.element()) => {
                error.help("put it in a list, between `[` and `]`").fix(Edit::Wrap("[", "]"))
            }
            "string" if expr.ty == Type::INT => error.help("put it in quotes").fix(Edit::Wrap("\"", "\"")),
            "Type" if is_a("Attr") => error.help(
                "it is an attribute, which is made optional with `OptionalAttr`, and a list with `TypedArrayAttrBase`",
            ),
            "Attr" if is_a("Type") => error.help(
                "it is a type, whose operand is made optional with `Optional`; attributes have names such as `I64Attr`",
            ),
            _ => error,
        }
    }

    fn wrong_type(&mut self, expr: &Expr, expected: &str) -> Expr<'a> {
        let found = self.evaluator.quoted(expr.place);
        self.reject(expr.place, self.evaluator.mismatch(expr.place, expected, &found, expr.ty))
    }
}
