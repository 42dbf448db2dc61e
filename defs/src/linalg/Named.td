// The named ops. Each is defined by a formula of two parts, and all share one syntax.
//
// Subscripts give the indexing maps: "mnk: m k, k n -> m n" names the loops, outermost first, and
// then indexes each input and the init. A loop that does not index the init is a reduction. `h+H`
// is a sliding window, and takes the next of the op's `strides` and `dilations`.
//
// A body such as "a, b -> add(out, mul(a, b))" names an element of each input; `out` is that of
// the init. It may use numbers, the cases of `ElementwiseKind`, `index(loop)`, `i32(x)`, `f64(x)`,
// and `cast(x)` and `cast_unsigned(x)`, which convert to the type of `out`.

#ifndef LINALG_NAMED_TD
#define LINALG_NAMED_TD

include "Base.td"

// A case of `Access` in "named.rs".
class Linalg_Access<string case> { string rust = "super::named::Access::" # case; }
class Linalg_Subscripts<string text> : Linalg_Access<"Subscripts(\"" # text # "\")">;

class Linalg_NamedOp<string mnemonic, string does, Linalg_Access access, string body, dag attributes = (ins),
                     list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic, does, "named::loop_nest(*self, ir)", traits # [
  AttrSizedOperandSegments, RustSyntax<"super::named">,
  RustVtable<"super::named::Formula { access: " # access.rust # ", body: \"" # body # "\" }">
]> {
  let arguments = !con(Linalg_Operands, attributes);
}

defvar Linalg_Cast = (ins DefaultValuedOptionalAttr<Linalg_TypeFnAttr, "TypeFn::cast_signed">:$cast);
defvar Linalg_OptionalMaps = (ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps);

// Element by element.

class Linalg_PointwiseOp<string mnemonic, string does, string body, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_NamedOp<mnemonic, does, Linalg_Access<"Pointwise">, body, attributes, traits>;
class Linalg_UnaryOp<string mnemonic, string what>
    : Linalg_PointwiseOp<mnemonic, "gives " # what # " of each element", "a -> " # mnemonic # "(a)">;
class Linalg_BinaryOp<string mnemonic, string what, string function = mnemonic>
    : Linalg_PointwiseOp<mnemonic, "gives " # what # " of each pair of elements", "a, b -> " # function # "(a, b)">;

def Linalg_AbsOp : Linalg_UnaryOp<"abs", "the magnitude">;
def Linalg_CeilOp : Linalg_UnaryOp<"ceil", "the ceiling">;
def Linalg_ErfOp : Linalg_UnaryOp<"erf", "the error function">;
def Linalg_ExpOp : Linalg_UnaryOp<"exp", "the exponential">;
def Linalg_FloorOp : Linalg_UnaryOp<"floor", "the floor">;
def Linalg_LogOp : Linalg_UnaryOp<"log", "the natural logarithm">;
def Linalg_NegFOp : Linalg_UnaryOp<"negf", "the negation">;
def Linalg_ReciprocalOp : Linalg_UnaryOp<"reciprocal", "the reciprocal">;
def Linalg_RoundOp : Linalg_UnaryOp<"round", "the nearest whole number">;
def Linalg_RsqrtOp : Linalg_UnaryOp<"rsqrt", "the reciprocal square root">;
def Linalg_SqrtOp : Linalg_UnaryOp<"sqrt", "the square root">;
def Linalg_SquareOp : Linalg_UnaryOp<"square", "the square">;
def Linalg_TanhOp : Linalg_UnaryOp<"tanh", "the hyperbolic tangent">;

def Linalg_AddOp : Linalg_BinaryOp<"add", "the sum">;
def Linalg_SubOp : Linalg_BinaryOp<"sub", "the difference">;
def Linalg_MulOp : Linalg_BinaryOp<"mul", "the product">;
def Linalg_DivOp : Linalg_BinaryOp<"div", "the signed quotient">;
def Linalg_DivUnsignedOp : Linalg_BinaryOp<"div_unsigned", "the unsigned quotient">;
def Linalg_MaxOp : Linalg_BinaryOp<"max", "the greater", "max_signed">;
def Linalg_MinOp : Linalg_BinaryOp<"min", "the lesser", "min_signed">;
def Linalg_PowFOp : Linalg_BinaryOp<"powf", "the power">;

def Linalg_SelectOp : Linalg_PointwiseOp<"select", "picks each element from one of two inputs", "c, a, b -> select(c, a, b)">;
def Linalg_CopyOp : Linalg_PointwiseOp<"copy", "copies the elements, converting their type", "a -> cast(a)", Linalg_Cast>;
def Linalg_FillOp : Linalg_PointwiseOp<"fill", "sets all elements to one scalar", "a -> a", (ins),
                                       [RustVerifier<"super::named::verify_fill">]>;

def Linalg_ElementwiseOp : Linalg_NamedOp<"elementwise", "applies the function `kind`, and may transpose and broadcast",
    Linalg_Access<"Identity">, "", !con((ins Linalg_ElementwiseKindAttr:$kind), Linalg_OptionalMaps)>;

// One step of a linear congruential generator.
class Linalg_Scramble<string loop, string seed>
    : StrFunc<"add(mul(add(i32(index(" # loop # ")), " # seed # "), i32(1103515245)), i32(12345))">;

def Linalg_FillRng2DOp : Linalg_NamedOp<"fill_rng_2d", "fills a matrix with pseudo-random numbers between two bounds",
    Linalg_Subscripts<"mn: , , -> m n">,
    "low, high, seed -> cast(add(mul(add(f64(2147483647), f64("
    # Linalg_Scramble<"1", Linalg_Scramble<"0", "seed">.result>.result
    # ")), mul(sub(high, low), 2.3283064e-10)), low))">;

// Sums of products.

defvar Linalg_Product = "a, b -> add(out, mul(cast(a), cast(b)))";
defvar Linalg_QuantizedProduct =
    "a, b, a0, b0 -> add(out, mul(sub(cast(a), cast(a0)), sub(cast(b), cast(b0))))";
def Linalg_SumsProducts : RustRegionVerifier<"super::contraction::verify_body">;

class Linalg_ProductOp<string mnemonic, string does, string subscripts, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_NamedOp<mnemonic, does, Linalg_Subscripts<subscripts>, Linalg_Product, attributes,
                     traits # [Linalg_SumsProducts]>;

def Linalg_DotOp : Linalg_ProductOp<"dot", "multiplies two vectors", "k: k, k ->">;
def Linalg_MatvecOp : Linalg_ProductOp<"matvec", "multiplies a matrix by a vector", "mk: m k, k -> m">;
def Linalg_VecmatOp : Linalg_ProductOp<"vecmat", "multiplies a vector by a matrix", "nk: k, k n -> n">;
def Linalg_BatchMatvecOp : Linalg_ProductOp<"batch_matvec", "does a batch of `matvec`s", "bmk: b m k, b k -> b m">;
def Linalg_BatchVecmatOp : Linalg_ProductOp<"batch_vecmat", "does a batch of `vecmat`s", "bnk: b k, b k n -> b n">;
def Linalg_Mmt4DOp : Linalg_ProductOp<"mmt4d", "multiplies a tiled matrix by the transpose of another",
                                      "MNKmnk: M K m k, N K n k -> M N m n">;
def Linalg_BatchMmt4DOp : Linalg_ProductOp<"batch_mmt4d", "does a batch of `mmt4d`s",
                                           "bMNKmnk: b M K m k, b N K n k -> b M N m n">;

// `indexing_maps` may replace the subscripts, as far as `rule` allows.
class Linalg_MatmulLikeOp<string mnemonic, string does, string subscripts, string rule>
    : Linalg_ProductOp<mnemonic, does, subscripts, !con(Linalg_OptionalMaps, Linalg_Cast),
                       [RustVerifier<"super::contraction::verify_" # rule>]>;

def Linalg_MatmulOp : Linalg_MatmulLikeOp<"matmul", "multiplies two matrices", "mnk: m k, k n -> m n", "matmul">;
def Linalg_BatchMatmulOp : Linalg_MatmulLikeOp<"batch_matmul", "does a batch of `matmul`s",
                                               "bmnk: b m k, b k n -> b m n", "batch_matmul">;
def Linalg_BatchReduceMatmulOp : Linalg_MatmulLikeOp<"batch_reduce_matmul", "adds up a batch of `matmul`s",
                                                     "bmnk: b m k, b k n -> m n", "batch_matmul">;

def Linalg_ContractOp : Linalg_NamedOp<"contract", "sums products over the loops that only the inputs use",
    Linalg_Access<"Contracted">, Linalg_Product, !con((ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast),
    [Linalg_SumsProducts]> {
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
  let hasVerifier = 1;
}

// Two more inputs are scalars: the zero points of the others.
class Linalg_WithZeroPoints<string subscripts> : Linalg_Subscripts<!subst(" ->", ", , ->", subscripts)>;

def Linalg_QuantizedMatmulOp : Linalg_NamedOp<"quantized_matmul", "multiplies two matrices less their zero points",
    Linalg_WithZeroPoints<"mnk: m k, k n -> m n">, Linalg_QuantizedProduct>;
def Linalg_QuantizedBatchMatmulOp : Linalg_NamedOp<"quantized_batch_matmul", "does a batch of `quantized_matmul`s",
    Linalg_WithZeroPoints<"bmnk: b m k, b k n -> b m n">, Linalg_QuantizedProduct>;

// Convolutions. The loops are the batch `n`, the group `g`, the channel `c`, the output channel `f`
// or `m`, the position `d h w` in the output, and the position `D H W` in the window.

def Linalg_HasNoZero : AttrConstraint<
    RustPred<"$_self.cast::<rt::DenseIntElementsAttr>($_ctx)?.values($_ctx).all(|step| step != 0)">, "without zeros">;

class Linalg_Windows<int count> {
  defvar Steps = OptionalAttr<ConfinedAttr<RankedI64ElementsAttr<[count]>, [Linalg_HasNoZero]>>;
  dag attributes = !if(count, (ins Steps:$strides, Steps:$dilations), (ins));
}

class Linalg_ConvOp<string mnemonic, int windows, string subscripts>
    : Linalg_NamedOp<mnemonic, "convolves as `" # subscripts # "`", Linalg_Subscripts<subscripts>, Linalg_Product,
                     Linalg_Windows<windows>.attributes> {
  int windowCount = windows;
  string subscriptText = subscripts;
}

class Linalg_QuantizedConvOp<Linalg_ConvOp plain>
    : Linalg_NamedOp<plain.opName # "_q", "does `" # plain.opName # "` on inputs less their zero points",
                     Linalg_WithZeroPoints<plain.subscriptText>, Linalg_QuantizedProduct,
                     Linalg_Windows<plain.windowCount>.attributes>;

def Linalg_Conv1DOp : Linalg_ConvOp<"conv_1d", 0, "wW: w+W, W -> w">;
def Linalg_Conv2DOp : Linalg_ConvOp<"conv_2d", 0, "hwHW: h+H w+W, H W -> h w">;
def Linalg_Conv3DOp : Linalg_ConvOp<"conv_3d", 0, "dhwDHW: d+D h+H w+W, D H W -> d h w">;

def Linalg_Conv1DNcwFcwOp : Linalg_ConvOp<"conv_1d_ncw_fcw", 1, "nfwcW: n c w+W, f c W -> n f w">;
def Linalg_Conv1DNwcWcfOp : Linalg_ConvOp<"conv_1d_nwc_wcf", 1, "nwfWc: n w+W c, W c f -> n w f">;
def Linalg_Conv2DNchwFchwOp : Linalg_ConvOp<"conv_2d_nchw_fchw", 2, "nfhwcHW: n c h+H w+W, f c H W -> n f h w">;
def Linalg_Conv2DNhwcFhwcOp : Linalg_ConvOp<"conv_2d_nhwc_fhwc", 2, "nhwfHWc: n h+H w+W c, f H W c -> n h w f">;
def Linalg_Conv2DNhwcHwcfOp : Linalg_ConvOp<"conv_2d_nhwc_hwcf", 2, "nhwfHWc: n h+H w+W c, H W c f -> n h w f">;
def Linalg_Conv2DNgchwFgchwOp
    : Linalg_ConvOp<"conv_2d_ngchw_fgchw", 2, "ngfhwcHW: n g c h+H w+W, f g c H W -> n g f h w">;
def Linalg_Conv2DNgchwGfchwOp
    : Linalg_ConvOp<"conv_2d_ngchw_gfchw", 2, "ngfhwcHW: n g c h+H w+W, g f c H W -> n g f h w">;
def Linalg_Conv2DNhwgcGfhwcOp
    : Linalg_ConvOp<"conv_2d_nhwgc_gfhwc", 2, "nhwgfHWc: n h+H w+W g c, g f H W c -> n h w g f">;
def Linalg_Conv3DNcdhwFcdhwOp
    : Linalg_ConvOp<"conv_3d_ncdhw_fcdhw", 3, "nfdhwcDHW: n c d+D h+H w+W, f c D H W -> n f d h w">;
def Linalg_Conv3DNdhwcDhwcfOp
    : Linalg_ConvOp<"conv_3d_ndhwc_dhwcf", 3, "ndhwfDHWc: n d+D h+H w+W c, D H W c f -> n d h w f">;

def Linalg_DepthwiseConv1DNcwCwOp : Linalg_ConvOp<"depthwise_conv_1d_ncw_cw", 1, "nwcW: n c w+W, c W -> n c w">;
def Linalg_DepthwiseConv1DNwcWcOp : Linalg_ConvOp<"depthwise_conv_1d_nwc_wc", 1, "nwcW: n w+W c, W c -> n w c">;
def Linalg_DepthwiseConv1DNwcWcmOp : Linalg_ConvOp<"depthwise_conv_1d_nwc_wcm", 1, "nwcmW: n w+W c, W c m -> n w c m">;
def Linalg_DepthwiseConv2DNchwChwOp
    : Linalg_ConvOp<"depthwise_conv_2d_nchw_chw", 2, "nhwcHW: n c h+H w+W, c H W -> n c h w">;
def Linalg_DepthwiseConv2DNhwcHwcOp
    : Linalg_ConvOp<"depthwise_conv_2d_nhwc_hwc", 2, "nhwcHW: n h+H w+W c, H W c -> n h w c">;
def Linalg_DepthwiseConv2DNhwcHwcmOp
    : Linalg_ConvOp<"depthwise_conv_2d_nhwc_hwcm", 2, "nhwcmHW: n h+H w+W c, H W c m -> n h w c m">;
def Linalg_DepthwiseConv3DNcdhwCdhwOp
    : Linalg_ConvOp<"depthwise_conv_3d_ncdhw_cdhw", 3, "ndhwDHWc: n c d+D h+H w+W, c D H W -> n c d h w">;
def Linalg_DepthwiseConv3DNdhwcDhwcOp
    : Linalg_ConvOp<"depthwise_conv_3d_ndhwc_dhwc", 3, "ndhwDHWc: n d+D h+H w+W c, D H W c -> n d h w c">;
def Linalg_DepthwiseConv3DNdhwcDhwcmOp
    : Linalg_ConvOp<"depthwise_conv_3d_ndhwc_dhwcm", 3, "ndhwmDHWc: n d+D h+H w+W c, D H W c m -> n d h w c m">;

def Linalg_Conv2DNchwFchwQOp : Linalg_QuantizedConvOp<Linalg_Conv2DNchwFchwOp>;
def Linalg_Conv2DNhwcFhwcQOp : Linalg_QuantizedConvOp<Linalg_Conv2DNhwcFhwcOp>;
def Linalg_Conv2DNhwcHwcfQOp : Linalg_QuantizedConvOp<Linalg_Conv2DNhwcHwcfOp>;
def Linalg_Conv2DNgchwGfchwQOp : Linalg_QuantizedConvOp<Linalg_Conv2DNgchwGfchwOp>;
def Linalg_Conv2DNhwgcGfhwcQOp : Linalg_QuantizedConvOp<Linalg_Conv2DNhwgcGfhwcOp>;
def Linalg_Conv3DNdhwcDhwcfQOp : Linalg_QuantizedConvOp<Linalg_Conv3DNdhwcDhwcfOp>;
def Linalg_DepthwiseConv2DNhwcHwcQOp : Linalg_QuantizedConvOp<Linalg_DepthwiseConv2DNhwcHwcOp>;
def Linalg_DepthwiseConv2DNhwcHwcmQOp : Linalg_QuantizedConvOp<Linalg_DepthwiseConv2DNhwcHwcmOp>;

// Pooling. Only the shape of the second input matters: it is that of the window.

class Linalg_Pool<string word, string what, string function, string cast = "cast"> {
  string suffix = word;
  string does = "gives " # what # " of each window";
  string body = "a, window -> " # function # "(out, " # cast # "(a))";
}

def Linalg_Sum : Linalg_Pool<"sum", "the sum", "add">;
def Linalg_Max : Linalg_Pool<"max", "the greatest element", "max_signed">;
def Linalg_Min : Linalg_Pool<"min", "the least element", "min_signed">;
def Linalg_MaxUnsigned : Linalg_Pool<"max_unsigned", "the greatest unsigned element", "max_unsigned", "cast_unsigned">;
def Linalg_MinUnsigned : Linalg_Pool<"min_unsigned", "the least unsigned element", "min_unsigned", "cast_unsigned">;

multiclass Linalg_PoolingOps<string layout, int windows, string subscripts, list<string> pools> {
  foreach name = pools in {
    defvar pool = !cast<Linalg_Pool>("Linalg_" # name);
    def name # "Op" : Linalg_NamedOp<"pooling_" # layout # "_" # pool.suffix, pool.does,
                                     Linalg_Subscripts<subscripts>, pool.body, Linalg_Windows<windows>.attributes>;
  }
}

defvar Linalg_AllPools = ["Sum", "Max", "Min", "MaxUnsigned", "MinUnsigned"];
defm Linalg_PoolingNcw : Linalg_PoolingOps<"ncw", 1, "ncwW: n c w+W, W -> n c w", ["Sum", "Max"]>;
defm Linalg_PoolingNwc : Linalg_PoolingOps<"nwc", 1, "nwcW: n w+W c, W -> n w c", Linalg_AllPools>;
defm Linalg_PoolingNchw : Linalg_PoolingOps<"nchw", 2, "nchwHW: n c h+H w+W, H W -> n c h w", ["Sum", "Max"]>;
defm Linalg_PoolingNhwc : Linalg_PoolingOps<"nhwc", 2, "nhwcHW: n h+H w+W c, H W -> n h w c", Linalg_AllPools>;
defm Linalg_PoolingNdhwc
    : Linalg_PoolingOps<"ndhwc", 3, "ndhwcDHW: n d+D h+H w+W c, D H W -> n d h w c", ["Sum", "Max", "Min"]>;

#endif // LINALG_NAMED_TD
