//! Bytecode: what MLIR writes is read, what is written reads back, and bad files are refused.

use std::fs;

use ods_runtime::bytecode::{self, DialectEncoding, Reader, VERSION, Writer};
use ods_runtime::prelude::*;
use ods_runtime::{
    Blob, Bytes, DenseResourceElementsAttr, MAX_NESTING, OpState, PrintOptions, Resource,
    parse_bytes,
};
use ods_tests::ledger::{AdjustOp, CoinType};

use crate::assert_fails;

fn context() -> Context {
    let mut context = crate::context();
    ods_defs::register_all(&mut context);
    ods_tests::ledger::register(&mut context);
    ods_tests::diary::register(&mut context);
    context
}

struct File {
    ir: Ir,
    root: Op,
}

impl File {
    fn read_in(context: Context, name: &str, bytes: impl Into<Bytes>) -> Result<Self> {
        let mut ir = Ir::new(context);
        parse_bytes(&mut ir, name, bytes).map(|root| Self { ir, root })
    }

    fn read(bytes: impl Into<Bytes>) -> Result<Self> {
        Self::read_in(context(), "test.mlir", bytes)
    }

    fn fixture(name: &str) -> Self {
        Self::read_in(context(), name, fs::read(format!("bytecode/{name}")).unwrap()).unwrap()
    }

    fn write(&self, version: u64) -> Result<Vec<u8>> {
        bytecode::write_version(&self.ir, self.root, version).map(|file| file.to_vec())
    }

    fn reread(&self, version: u64) -> Self {
        Self::read(self.write(version).unwrap()).unwrap()
    }

    fn text(&self, debug_info: bool) -> String {
        let options = PrintOptions { generic: true, debug_info, ..PrintOptions::default() };
        self.root.to_text(&self.ir, options)
    }

    /// For each value, the place in pre-order and the index of each use.
    fn use_lists(&self) -> Vec<Vec<(usize, usize)>> {
        let ir = &self.ir;
        let ops: Vec<Op> = self.root.walk(ir).collect();
        let place = |op| ops.iter().position(|&other| other == op).unwrap();
        let values = ops.iter().flat_map(|op| {
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            blocks.flat_map(|block| block.arguments(ir)).chain(op.results(ir))
        });
        values
            .map(|value| value.uses(ir).map(|used| (place(used.op), used.index)).collect())
            .collect()
    }
}

#[track_caller]
fn assert_refused(bytes: impl Into<Bytes>, expected: &str) {
    assert_fails(File::read(bytes).map(|file| file.root), expected);
}

#[test]
fn every_version_that_mlir_writes_is_read() {
    let expected = File::fixture("everything.mlir");
    for version in 0..=VERSION {
        let file = File::fixture(&format!("everything.{version}.mlirbc"));
        assert_eq!(file.text(true), expected.text(true), "version {version}");
        assert!(version < 3 || file.use_lists() == expected.use_lists(), "version {version}");
    }
}

#[test]
fn every_version_reads_back() {
    let file = File::fixture("everything.mlir");
    for version in 0..=VERSION {
        let copy = file.reread(version);
        assert_eq!(copy.text(true), file.text(true), "version {version}");
        assert_eq!(copy.use_lists() == file.use_lists(), version >= 3, "version {version}");
        assert_eq!(copy.write(version).unwrap(), file.write(version).unwrap());
    }
    assert_fails(file.write(7), "the versions 0 to 6, not 7");
}

#[test]
fn shuffled_uses_keep_their_order() {
    let (mut file, mut rng) = (File::fixture("everything.mlir"), fastrand::Rng::with_seed(0));
    let mut uses: Vec<_> =
        file.root.walk(&file.ir).flat_map(|op| op.operand_uses(&file.ir)).collect();
    for _ in 0..20 {
        let before = file.use_lists();
        rng.shuffle(&mut uses);
        uses.iter().for_each(|used| file.ir.set_operand(used.op, used.index, used.value(&file.ir)));
        assert_ne!(file.use_lists(), before);
        assert_eq!(file.reread(VERSION).use_lists(), file.use_lists());
    }
}

#[test]
fn properties_are_encoded_as_in_cpp() {
    let file = File::fixture("ledger.mlir");
    for version in 0..=VERSION {
        assert_eq!(file.reread(version).text(true), file.text(true), "version {version}");
    }
    for version in [5, 6] {
        assert_eq!(File::fixture(&format!("ledger.{version}.mlirbc")).text(true), file.text(true));
    }
}

#[test]
fn text_in_bytecode_shares_distinct_attributes_and_resources() {
    let file = File::read(
        r#""some.op"() {a = #ledger.receipt<[distinct[0]<>, distinct[1]<>]>, b = distinct[1]<>,
                        c = #ledger.receipt<distinct[2]<>>, d = #ledger.receipt<distinct[0]<>>,
                        e = #ledger.receipt<dense_resource<scan> : tensor<1xi8>>} : () -> ()
           {-# dialect_resources: { builtin: { scan: "0x0100000007" } } #-}"#,
    );
    let file = file.unwrap();
    assert_eq!(file.reread(VERSION).text(false), file.text(false));
}

#[test]
fn integers_without_bits_are_a_splat() {
    let file = File::read(r#""some.op"() {a = dense<"0x0102"> : tensor<2xi0>} : () -> ()"#);
    let file = file.unwrap();
    assert!(file.text(false).contains("dense<0> :"));
    assert_eq!(file.reread(VERSION).text(false), file.text(false));
}

#[test]
fn an_op_without_a_definition_keeps_its_properties() {
    let file = File::read(r#""some.op"() <{a = 1}> {b} : () -> ()"#).unwrap();
    assert_eq!(file.reread(VERSION).text(true), file.text(true));
    assert!(file.reread(4).text(false).contains("() {a = 1 : i64, b} :"));
    assert_fails(File::read(r#""some.op"() <1> : () -> ()"#).unwrap().write(4), "need version 5");

    let text = r#""func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "private"}> ({}) : () -> ()"#;
    let unregistered = File::read_in(crate::context(), "", text).unwrap();
    assert!(
        unregistered
            .reread(VERSION)
            .root
            .display(&unregistered.reread(VERSION).ir)
            .contains("func.func private @f()")
    );
    let registered = File::read(text).unwrap().write(VERSION).unwrap();
    let refused = File::read_in(crate::context(), "", registered).map(|file| file.root);
    assert_fails(refused, "import it from dialect 'func', or export text");
}

/// Version 1 of the dialect counted whole coins.
struct LedgerEncoding([u64; 1]);

impl DialectEncoding for LedgerEncoding {
    fn write_type(&self, ty: Type, writer: &mut Writer<'_>) -> bool {
        let ctx = writer.context();
        ty.cast::<CoinType>(ctx).map(|coin| writer.signed_varint(coin.cents(ctx))).is_some()
    }

    fn read_type(&self, reader: &mut Reader<'_>) -> Result<Type> {
        let factor = if reader.dialect_version() == [1] { 100 } else { 1 };
        Ok(CoinType::new(reader.context(), reader.signed_varint()? * factor).into())
    }

    fn write_properties(&self, op: Op, ir: &Ir, writer: &mut Writer<'_>) -> Result {
        writer.signed_varint(op.cast::<AdjustOp>(ir).unwrap().delta(ir));
        Ok(())
    }

    fn read_properties(&self, state: &mut OpState, reader: &mut Reader<'_>) -> Result {
        let ctx = reader.context();
        state.set_attr(ctx, "delta", Attr::int(ctx, Type::I64, reader.signed_varint()?));
        Ok(())
    }

    fn version(&self) -> &[u64] {
        &self.0
    }

    fn upgrade(&self, ir: &mut Ir, root: Op, _: &str, version: &[u64]) -> Result {
        let adjustments: Vec<_> = root.walk(ir).filter_map(|op| op.cast::<AdjustOp>(ir)).collect();
        for op in adjustments.into_iter().filter(|_| version == [1]) {
            op.set_delta(ir, op.delta(ir) * 100);
        }
        Ok(())
    }
}

#[test]
fn a_dialect_has_hooks_for_its_own_encoding() {
    let with = |encoding: &'static LedgerEncoding| {
        let mut context = context();
        context.set_dialect_encoding("ledger", encoding);
        context
    };
    let coin = r#""some.op"() : () -> !ledger.coin<2>"#;
    let adjust = r#""ledger.adjust"() <{delta = -3}> : () -> ()"#;
    let old = |text: String| {
        File::read_in(with(&LedgerEncoding([1])), "", text).unwrap().write(VERSION).unwrap()
    };
    let new = File::read_in(with(&LedgerEncoding([2])), "", old([coin, adjust].concat())).unwrap();
    assert!(new.text(false).contains("coin<200>") && new.text(false).contains("delta = -300 "));

    assert_refused(old(coin.into()), "dialect 'ledger' encodes types in its own way");
    assert_refused(old(adjust.into()), "encodes the properties of 'ledger.adjust' in its own way");
    let in_text = r#""some.op"() {side = #ledger.side<debit>} : () -> ()"#;
    assert_refused(old(in_text.into()), "dialect 'ledger' has the version [1] in this file");
    assert_fails(File::read(adjust).unwrap().write(VERSION), "dialect 'ledger' encodes in its own");
}

#[test]
fn resources_are_not_copied() {
    let mut file = File::read(r#""some.op"() : () -> ()"#).unwrap();
    let op = file.root.region(&file.ir, 0).ops(&file.ir).next().unwrap();
    let weights = Bytes::from(vec![7; 1 << 16]);
    // Two of one name stay apart.
    for (name, bytes) in [("large", weights.clone()), ("small", Bytes::from_static(&[1]))] {
        let resource = Resource::new(&file.ir, "weights");
        let ty = Type::parse(&file.ir, &format!("tensor<{}xi8>", bytes.len())).unwrap();
        resource.set_blob(&file.ir, Blob { alignment: 1 << 15, bytes }).unwrap();
        let attr = DenseResourceElementsAttr::new(&file.ir, ty, resource);
        file.ir.set_attr(op, name, *attr);
    }
    let written = bytecode::write(&file.ir, file.root).unwrap();
    let input = Bytes::from(written.to_vec());
    assert!(written.into_pieces().iter().any(|piece| piece.as_ptr() == weights.as_ptr()));

    let copy = File::read(input.clone()).unwrap();
    assert_eq!(copy.text(false), file.text(false));
    let op = copy.root.region(&copy.ir, 0).ops(&copy.ir).next().unwrap();
    let attr: DenseResourceElementsAttr =
        op.attr(&copy.ir, "large").unwrap().cast(&copy.ir).unwrap();
    let data = attr.resource(&copy.ir).blob(&copy.ir).unwrap().bytes.as_ptr();
    assert!(input.as_ptr_range().contains(&data));
    assert_eq!((data.addr() - input.as_ptr().addr()) % (1 << 15), 0);
}

#[test]
fn an_op_that_uses_values_from_outside_is_not_written() {
    let file = File::read(r#"%0 = "a.b"() : () -> i1 "a.c"(%0) : (i1) -> ()"#).unwrap();
    let ops: Vec<Op> = file.root.region(&file.ir, 0).ops(&file.ir).collect();
    assert_fails(bytecode::write(&file.ir, ops[1]), "operand #0 is defined outside");
    let alone = File::read(bytecode::write(&file.ir, ops[0]).unwrap().to_vec()).unwrap();
    assert_eq!(alone.root.display(&alone.ir), "module {\n  %0 = \"a.b\"() : () -> i1\n}");
}

#[test]
fn a_file_that_is_cut_short_is_refused_with_an_offset() {
    let bytes = Bytes::from(fs::read("bytecode/everything.6.mlirbc").unwrap());
    let mut ir = Ir::new(context());
    for end in 4..bytes.len() {
        assert_fails(
            bytecode::read(&mut ir, "cut", bytes.slice(..end)),
            "in the bytecode at offset",
        );
    }
    assert_eq!(ir.ops_created_since(0).count(), 0);
    assert_refused(&b"ML\xEFR\x0Fnewer\0"[..], "at offset 11: 'newer' wrote version 7");
}

/// A file whose one op has the attribute that `wrap` makes of `unit` in so many `steps`.
fn wrapped(steps: u32, wrap: fn(&Context, Attr) -> Attr) -> Vec<u8> {
    let mut file = File::read("").unwrap();
    let attr = (0..steps).fold(Attr::UNIT, |attr, _| wrap(&file.ir, attr));
    file.ir.set_attr(file.root, "some.attr", attr);
    file.write(VERSION).unwrap()
}

#[test]
fn depth_and_expansion_are_limited() {
    let limit = MAX_NESTING as usize - 1;
    let nest = |open: &str, inner: &str, close: &str| {
        [open.repeat(limit - 1), inner.into(), close.repeat(limit - 1)].concat()
    };
    for text in [
        nest("\"a.b\"() ({", "\"a.b\"() {a = true} : () -> ()", "}) : () -> ()"),
        format!("\"a.b\"() {{a = {}}} : () -> ()", nest("{a = ", "1", "}")),
        format!("\"a.b\"() : () -> {}", nest("memref<", "i1", ">")),
        format!("\"a.b\"() : () -> () loc({})", nest("\"n\"(", "\"f\":1:1", ")")),
    ] {
        let file = File::read(text).unwrap();
        assert_eq!(file.reread(VERSION).text(true), file.text(true));
    }
    assert_refused(wrapped(300, |ctx, attr| Attr::array(ctx, &[attr])), "limited to 256 levels");
    assert_refused(wrapped(60, |ctx, attr| Attr::array(ctx, &[attr; 2])), "expands to too much");
}

#[test]
fn another_tool_finds_no_stray_attribute_in_an_old_version() {
    let mut bytes = File::fixture("ledger.mlir").write(4).unwrap();
    // Under another producer's name, the file is read as MLIR reads it.
    let producer = bytes.windows(4).position(|word| word == b"ods ").unwrap();
    bytes[producer] = b'x';
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    let text = File::read_in(context, "old.mlirbc", bytes).unwrap().text(false);
    assert!(text.contains("audited") && !text.contains("urgent"), "{text}");
}
