//! The hooks of the ops on images. Each flag of their `image_operands` takes its arguments from
//! the trailing operands, the lowest flag first.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, TokenKind, VectorType};

use super::syntax::quoted_case;
use super::types::lanes;
use super::{
    Dim, ImageArrayedInfo, ImageOperands, ImageOperandsAttr, ImageQuerySizeOp, ImageSamplerUseInfo,
    ImageSamplingInfo, ImageType, SampledImageType,
};

/// The type of the image that is the op's first operand, with or without a sampler.
pub(super) fn image_type(op: Op, ir: &Ir) -> Option<ImageType> {
    let ty = op.operand_types(ir).next()?;
    ty.cast::<SampledImageType>(ir).map_or(ty, |sampled| sampled.image(ir)).cast(ir)
}

/// Whether `value` is made of what the op's image holds.
pub(super) fn holds_texels(op: Op, ir: &Ir, value: Value) -> bool {
    image_type(op, ir).is_some_and(|image| {
        [Type::NONE, value.ty(ir).element_or_self(ir)].contains(&image.element(ir))
    })
}

pub(super) fn parse_image_operands(parser: &mut OpParser<'_>) -> Result<Option<Attr>> {
    if !parser.at(TokenKind::LSquare) {
        return Ok(None);
    }
    let flags =
        parser.enclosed(Delimiter::Square, |parser| quoted_case(parser, "image_operands"))?;
    Ok(Some(*ImageOperandsAttr::new(parser.context(), flags)))
}

pub(super) fn print_image_operands(
    printer: &mut OpPrinter<'_>,
    _: Op,
    flags: impl Into<Option<Attr>>,
) {
    let ir = printer.ir();
    if let Some(flags) = flags.into().and_then(|flags| flags.cast::<ImageOperandsAttr>(ir)) {
        write!(printer, "[\"{}\"]", flags.value(ir));
    }
}

/// How an op chooses the level of detail.
#[derive(Clone, Copy, PartialEq)]
enum Lod {
    Implicit,
    Explicit,
    Fetch,
    None,
}

pub(super) fn verify_implicit_lod(op: Op, ir: &Ir) -> Result {
    verify_operands(op, ir, Lod::Implicit)
}

pub(super) fn verify_explicit_lod(op: Op, ir: &Ir) -> Result {
    verify_operands(op, ir, Lod::Explicit)
}

pub(super) fn verify_fetch(op: Op, ir: &Ir) -> Result {
    verify_operands(op, ir, Lod::Fetch)
}

pub(super) fn verify_without_lod(op: Op, ir: &Ir) -> Result {
    verify_operands(op, ir, Lod::None)
}

/// The flags after those for the level of detail that take an argument.
const ONE_ARGUMENT: [ImageOperands; 8] = [
    ImageOperands::CONST_OFFSET,
    ImageOperands::OFFSET,
    ImageOperands::CONST_OFFSETS,
    ImageOperands::SAMPLE,
    ImageOperands::MIN_LOD,
    ImageOperands::MAKE_TEXEL_AVAILABLE,
    ImageOperands::MAKE_TEXEL_VISIBLE,
    ImageOperands::OFFSETS,
];

fn verify_operands(op: Op, ir: &Ir, lod: Lod) -> Result {
    let mut arguments = ir.types_of(op.operand_group(ir, op.info(ir).operands.len() - 1));
    let flags = op.attr(ir, "image_operands").and_then(|flags| flags.cast::<ImageOperandsAttr>(ir));
    let (Some(flags), Some(image)) = (flags.map(|flags| flags.value(ir)), image_type(op, ir))
    else {
        ensure!(
            arguments.next().is_none(),
            "the Image Operands should encode what operands follow, as per Image Operands"
        );
        return Ok(());
    };
    let (has_lod, has_grad) =
        (flags.contains(ImageOperands::LOD), flags.contains(ImageOperands::GRAD));
    ensure!(
        lod != Lod::Explicit || has_lod || has_grad,
        "either Lod or Grad image operands must be present"
    );
    ensure!(!(has_lod && has_grad), "it is invalid to set both the Lod and Grad bits");
    let mut take = |flag| {
        arguments.next().ok_or_else(|| Error::new(format!("{flag} operand lacks an argument")))
    };
    if flags.contains(ImageOperands::BIAS) {
        ensure!(lod == Lod::Implicit, "Bias is only valid with implicit-lod instructions");
        ensure!(
            take(ImageOperands::BIAS)?.is_float(ir),
            "Bias must be a floating-point type scalar"
        );
        verify_has_levels(image, ImageOperands::BIAS, ir)?;
    }
    if has_lod {
        verify_level(lod, take(ImageOperands::LOD)?, ir)?;
        verify_has_levels(image, ImageOperands::LOD, ir)?;
    }
    if has_grad {
        ensure!(lod == Lod::Explicit, "Grad is only valid with explicit-lod instructions");
        let gradients = [take(ImageOperands::GRAD)?, take(ImageOperands::GRAD)?];
        verify_gradients(gradients, op.operand(ir, 1).ty(ir), image, ir)?;
    }
    for flag in ONE_ARGUMENT.into_iter().filter(|&flag| flags.contains(flag)) {
        take(flag)?;
    }
    ensure!(arguments.next().is_none(), "too many image operand arguments have been provided");
    Ok(())
}

fn verify_level(lod: Lod, level: Type, ctx: &Context) -> Result {
    match lod {
        Lod::Explicit => ensure!(
            level.is_float(ctx),
            "for sampling operations, Lod must be a floating-point type scalar"
        ),
        Lod::Fetch => ensure!(
            level.is_integer(ctx),
            "for fetch operations, Lod must be an integer type scalar"
        ),
        Lod::Implicit | Lod::None => {
            bail!("Lod is only valid with explicit-lod and fetch instructions")
        }
    }
    Ok(())
}

fn verify_has_levels(image: ImageType, flag: ImageOperands, ctx: &Context) -> Result {
    ensure!(
        matches!(image.dim(ctx), Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube),
        "{flag} must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube"
    );
    ensure!(
        image.sampling(ctx) == ImageSamplingInfo::SingleSampled,
        "{flag} must only be used with an image type that has a MS operand of 0"
    );
    Ok(())
}

fn layer_components(image: ImageType, ctx: &Context) -> i64 {
    (image.arrayed(ctx) == ImageArrayedInfo::Arrayed).into()
}

fn verify_gradients(
    gradients: [Type; 2],
    coordinate: Type,
    image: ImageType,
    ctx: &Context,
) -> Result {
    let all = |test: &dyn Fn(Type) -> bool| gradients.into_iter().all(test);
    ensure!(
        all(&|ty| ty.is_float(ctx)) || all(&|ty| ty.is::<VectorType>(ctx)),
        "Grad arguments must be a scalar or vector of floating-point type"
    );
    let expected = (lanes(coordinate, ctx) - layer_components(image, ctx)).max(1);
    ensure!(
        all(&|ty| lanes(ty, ctx) == expected),
        "each Grad argument must have as many components as the coordinate has without its array layer: {expected}"
    );
    ensure!(
        all(&|ty| ty.element_or_self(ctx).is_float(ctx)),
        "Grad arguments must be a vector of floating-point type"
    );
    Ok(())
}

impl Verify for ImageQuerySizeOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(image) = image_type(*self, ir) else {
            return Ok(());
        };
        let dimensions = match image.dim(ir) {
            Dim::Dim1D | Dim::Buffer => 1,
            Dim::Dim2D | Dim::Cube | Dim::Rect => 2,
            Dim::Dim3D => 3,
            Dim::SubpassData => {
                bail!("the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect")
            }
        };
        ensure!(
            matches!(image.dim(ir), Dim::Buffer | Dim::Rect)
                || image.sampling(ir) == ImageSamplingInfo::MultiSampled
                || image.sampler_use(ir) != ImageSamplerUseInfo::NeedSampler,
            "if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2"
        );
        let (expected, found) =
            (dimensions + layer_components(image, ir), lanes(self.result(ir).ty(ir), ir));
        ensure!(
            expected == found,
            "expected the result to have {expected} component(s), but found {found} component(s)"
        );
        Ok(())
    }
}
