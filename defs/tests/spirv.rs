//! What passes and serializers ask of the SPIR-V dialect.

use ods_defs::spirv::*;
use ods_runtime::prelude::*;
use ods_runtime::{OpInfo, parse_source};

fn context() -> Context {
    let mut context = Context::new();
    ods_defs::builtin::register(&mut context);
    register(&mut context);
    context
}

fn ty(ctx: &Context, text: &str) -> Type {
    Type::parse(ctx, text).unwrap()
}

fn target(ctx: &Context, triple: &str) -> TargetEnv {
    let triple = Attr::parse(ctx, &format!("#spirv.vce<{triple}>")).unwrap();
    TargetEnv::new(ctx, TargetEnvAttr::of_triple(ctx, triple.cast(ctx).unwrap()))
}

/// The last op of `body`, in a function.
fn last_op(ir: &mut Ir, body: &str) -> Op {
    let text = format!(
        "spirv.func @f(%i: i32, %w: vector<4xi8>, %p: !spirv.ptr<i32, Workgroup>) \"None\" {{\n{body}\nspirv.Return\n}}"
    );
    let module = parse_source(ir, "test", &text).unwrap();
    let end = module.walk(ir).find(|op| op.is::<ReturnOp>(ir)).unwrap();
    end.previous_op(ir).unwrap()
}

fn binary_form(ctx: &Context, info: &'static OpInfo) -> (InstructionKind, String) {
    let instruction = ctx.vtable::<Instruction>(info).unwrap();
    assert!(instruction.is_regular);
    let operands = instruction.operands(info).map(|operand| match operand {
        Operand::Values(group) => format!("%{group}"),
        Operand::Attribute(name, Encoding::Enum(_)) => format!("enum:{name}"),
        Operand::Attribute(name, Encoding::EnumId(_)) => format!("id:{name}"),
        Operand::Attribute(name, Encoding::Literal) => format!("word:{name}"),
        Operand::Attribute(name, Encoding::Literals) => format!("words:{name}"),
        Operand::Attribute(name, Encoding::String) => format!("string:{name}"),
        Operand::Attribute(name, Encoding::TypeId) => format!("type:{name}"),
    });
    (instruction.kind, operands.collect::<Vec<_>>().join(" "))
}

#[test]
fn ops_describe_their_instructions() {
    let ctx = context();
    for (info, opcode, operands) in [
        (InBoundsAccessChainOp::INFO, 66, "%0 %1"),
        (StoreOp::INFO, 62, "%0 %1 enum:memory_access word:alignment"),
        (AtomicIAddOp::INFO, 234, "%0 id:memory_scope id:semantics %1"),
        (GroupIAddOp::INFO, 264, "id:execution_scope enum:group_operation %0"),
        (VectorShuffleOp::INFO, 79, "%0 %1 words:components"),
        (KHRCooperativeMatrixLengthOp::INFO, 4460, "type:cooperative_matrix_type"),
    ] {
        assert_eq!(binary_form(&ctx, info), (InstructionKind::Core(opcode), operands.to_owned()));
    }
    let sqrt = InstructionKind::Extended { set: "GLSL.std.450", number: 31 };
    assert_eq!(binary_form(&ctx, GLSqrtOp::INFO), (sqrt, "%0".to_owned()));
    assert!(!ctx.vtable::<Instruction>(BranchOp::INFO).unwrap().is_regular);
    let ops = SpirvDialect::INFO.ops;
    assert_eq!(ops.iter().filter_map(|&info| ctx.vtable::<Instruction>(info)).count(), 308);
}

#[test]
fn enum_attributes_convert_to_words_and_back() {
    let ctx = context();
    let codec = ctx.vtable::<EnumCodec>(MemorySemanticsAttr::INFO).unwrap();
    let attr = Attr::parse(&ctx, "#spirv.memory_semantics<Release|WorkgroupMemory>").unwrap();
    assert_eq!((codec.word)(attr, &ctx), Some(0x104));
    assert_eq!((codec.attr)(&ctx, 0x104), Some(attr));
    assert_eq!((codec.attr)(&ctx, 1), None);
}

#[test]
fn an_op_needs_what_its_attributes_and_types_need() {
    let mut ir = Ir::new(context());
    let atomic = last_op(
        &mut ir,
        "%0 = spirv.AtomicIAdd <QueueFamily> <UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>",
    );
    let needs = Requirements::of_op(atomic, &ir);
    assert_eq!(needs.min_version, Version::V1_5);
    assert_eq!(needs.capabilities, [[Capability::VulkanMemoryModel], [Capability::Shader]]);

    let dot = last_op(&mut ir, "%0 = spirv.SDot %w, %w : vector<4xi8> -> i32");
    for (triple, is_allowed) in [
        ("v1.6, [DotProduct, DotProductInput4x8Bit], []", true),
        ("v1.0, [DotProduct, DotProductInput4x8Bit], [SPV_KHR_integer_dot_product]", true),
        ("v1.5, [DotProduct, DotProductInput4x8Bit], []", false),
        ("v1.6, [DotProduct, Int8], []", false),
    ] {
        assert_eq!(target(&ir, triple).allows_op(dot, &ir), is_allowed, "{triple}");
    }
}

#[test]
fn types_need_different_things_in_different_memory() {
    let ctx = context();
    let buffer = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i8>)>, StorageBuffer>";
    let list = "!spirv.struct<list, (!spirv.ptr<!spirv.struct<list>, Function>, f64)>";
    for (triple, text, is_allowed) in [
        ("v1.0, [Geometry], []", "!spirv.matrix<2 x vector<2xf32>>", true),
        ("v1.0, [Kernel], []", "!spirv.matrix<2 x vector<2xf32>>", false),
        ("v1.0, [Kernel], []", "vector<8xf32>", false),
        ("v1.5, [Shader, StorageBuffer8BitAccess], []", buffer, true),
        ("v1.4, [Shader, StorageBuffer8BitAccess], []", buffer, false),
        ("v1.5, [Shader, Int8], []", buffer, false),
        ("v1.5, [Shader, StorageBuffer8BitAccess], []", "i8", false),
        ("v1.0, [Float64], []", list, true),
        ("v1.0, [Shader], []", list, false),
    ] {
        assert_eq!(
            target(&ctx, triple).allows_type(ty(&ctx, text), None, &ctx),
            is_allowed,
            "{text} on {triple}"
        );
    }
}

#[test]
fn the_target_is_that_of_the_nearest_module_or_the_baseline() {
    let mut ir = Ir::new(context());
    let text = "module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel], []>, \
                #spirv.resource_limits<>>} { module { spirv.SpecConstant @c = true } }";
    let inner = parse_source(&mut ir, "test", text).unwrap().walk(&ir).last().unwrap();
    let found = TargetEnv::of(inner, &ir);
    assert_eq!(found.version(), Version::V1_3);
    assert_eq!(found.attr().addressing_model(&ir, true), AddressingModel::Physical64);

    let bare = last_op(&mut ir, "%0 = spirv.Undef : i32");
    assert_eq!(
        TargetEnv::of(bare, &ir).attr().display(&ir).to_string(),
        "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"
    );
}

#[test]
fn types_get_sizes_and_vulkan_layouts() {
    let ctx = context();
    for (text, size) in [
        ("vector<3xf16>", Some(6)),
        ("!spirv.array<5 x vector<2xi32>>", Some(40)),
        ("!spirv.array<5 x i8, stride=4>", Some(20)),
        ("i1", None),
        ("!spirv.rtarray<f32>", None),
    ] {
        assert_eq!(size_in_bytes(ty(&ctx, text), &ctx), size, "{text}");
    }
    let layout = |text| VulkanLayout::of(ty(&ctx, text), &ctx);
    let laid_out = "!spirv.struct<(i8 [0], vector<3xf32> [16], f32 [28], !spirv.array<2 x vector<3xf32>, stride=16> [32])>";
    assert_eq!(
        layout("!spirv.struct<(i8, vector<3xf32>, f32, !spirv.array<2 x vector<3xf32>>)>"),
        Some(VulkanLayout { ty: ty(&ctx, laid_out), size: Some(64), alignment: 16 })
    );
    assert_eq!(
        layout("!spirv.struct<(f32, !spirv.rtarray<f64>)>").map(|layout| layout.size),
        Some(None)
    );
    assert_eq!(layout("!spirv.struct<(!spirv.rtarray<f64>, f32)>"), None);
    assert_eq!(layout("!spirv.array<4294967295 x f32>"), None);
}

#[test]
fn integer_ops_fold_unless_they_are_undefined() {
    let mut ir = Ir::new(context());
    let constants = "%zero = spirv.Constant 0 : i32\n%two = spirv.Constant 2 : i32\n%m1 = spirv.Constant -1 : i32\n\
                     %m7 = spirv.Constant -7 : i32\n%min = spirv.Constant -2147483648 : i32\n\
                     %v = spirv.Constant dense<[1, 2]> : vector<2xi32>";
    for (text, expected) in [
        ("spirv.IAdd %i, %zero : i32", "operand"),
        ("spirv.BitwiseAnd %i, %m1 : i32", "operand"),
        ("spirv.BitwiseAnd %i, %two : i32", "unchanged"),
        ("spirv.ISub %i, %i : i32", "0 : i32"),
        ("spirv.SRem %m7, %two : i32", "-1 : i32"),
        ("spirv.SMod %m7, %two : i32", "1 : i32"),
        ("spirv.IMul %v, %v : vector<2xi32>", "dense<[1, 4]> : vector<2xi32>"),
        ("spirv.SLessThan %m7, %two : i32", "true"),
        ("spirv.ULessThan %m7, %two : i32", "false"),
        ("spirv.IEqual %i, %i : i32", "true"),
        ("spirv.CompositeExtract %v[1 : i32] : vector<2xi32>", "2 : i32"),
        ("spirv.UDiv %two, %zero : i32", "unchanged"),
        ("spirv.SDiv %min, %m1 : i32", "unchanged"),
        ("spirv.ShiftLeftLogical %two, %m1 : i32, i32", "unchanged"),
    ] {
        let op = last_op(&mut ir, &format!("{constants}\n%0 = {text}"));
        let (result, operand) = (op.result(&ir, 0), op.operand(&ir, 0));
        let folded = Builder::at(&mut ir, InsertPoint::Before(op)).folded(result);
        let outcome = match folded {
            _ if folded == result => "unchanged".to_owned(),
            _ if folded == operand => "operand".to_owned(),
            _ => folded.defined_by::<ConstantOp>(&ir).unwrap().value(&ir).display(&ir).to_string(),
        };
        assert_eq!(outcome, expected, "{text}");
    }
}
